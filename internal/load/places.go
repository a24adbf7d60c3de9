package load

import (
	"cmp"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/ontokern/ontokern/internal/owl"
	"github.com/ontokern/ontokern/internal/source"
)

// folder reads the part files of one graph, which share their blank nodes. It leaves out what Spark and Hadoop put
// beside them, whose names start with "_" or ".".
func (l *loader) folder(path string) error {
	var parts []string
	err := filepath.WalkDir(path+string(filepath.Separator), func(name string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
			return err
		case filepath.Clean(name) != filepath.Clean(path) && strings.ContainsRune("_.", rune(entry.Name()[0])):
			return map[bool]error{true: filepath.SkipDir}[entry.IsDir()]
		case isFile(name):
			parts = append(parts, name)
		}
		return nil
	})
	isOther := func(name string) bool { return !strings.HasPrefix(filepath.Base(name), "part-") }
	if named := slices.DeleteFunc(slices.Clone(parts), isOther); len(named) > 0 {
		parts, l.sharedScope, l.header = named, len(l.origins)+1, header{}
		l.graph.NewDocument()
	}
	if err != nil || len(parts) == 0 {
		return cmp.Or(err, error(source.Errorf(path, 0, 0, "the folder has no files")))
	}
	defer func() { l.sharedScope = 0 }()
	for _, part := range parts {
		if info, err := os.Stat(part); err == nil && info.Size() == 0 { // a partition without rows
			continue
		}
		if err := l.file(origin{name: part, path: part, base: FileIRI(part)}, false); err != nil {
			return err
		}
	}
	return nil
}

func (l *loader) store() error {
	sink := l.newDocument(origin{name: l.Store.Name(), base: l.Store.Name(), fetched: true}, false)
	sink.Document().Graph = owl.IRI(l.Store.Graph)
	return l.readRDF(sink, func() (string, error) {
		if err := l.Store.Read(l.ctx, l.graph); err != nil {
			return "", cmp.Or(l.ctx.Err(), error(&source.Error{File: l.Store.Name(), Cause: err}))
		}
		return "SPARQL results", nil
	})
}
