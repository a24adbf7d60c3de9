package committee

import (
	"context"
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/ontokern/ontokern/internal/owl"
	"github.com/ontokern/ontokern/internal/source"
	"github.com/ontokern/ontokern/internal/syntax/manchester"
	"github.com/ontokern/ontokern/internal/table"
)

// A saved committee starts with a comment that gives the version of its format.
const (
	header      = "# ontokern committee, version "
	fileVersion = "1"
)

// Read reads one class expression a line. Empty lines and those that start with # are skipped.
func Read(path string) (expressions []table.Name, err error) {
	whole, _, err := source.ReadText(context.Background(), path)
	if err != nil {
		return nil, err
	}
	for at, typed := range strings.Split(source.UnixLines(whole), "\n") {
		line, text := at+1, strings.TrimSpace(typed)
		if version, saved := strings.CutPrefix(text, header); saved && version != fileVersion {
			return nil, source.Errorf(path, line, 0, "the committee has format version %s, and this ontokern reads version %s", version, fileVersion)
		}
		if text != "" && text[0] != '#' {
			expressions = append(expressions, table.Name{Text: typed, File: path, Line: line})
		}
	}
	if expressions == nil {
		return nil, fmt.Errorf("%s: the committee has no class expression", path)
	}
	return expressions, nil
}

// parse reads the Manchester syntax against the ontology's names.
func parse(o *owl.Ontology, text table.Name) (owl.ClassExpression, error) {
	c, err := manchester.ParseClass(text.Text, o)
	if at, ok := errors.AsType[*source.Error](err); ok && text.File != "" {
		at.File, at.Line = text.File, text.Line
	}
	return c, err
}

// Write writes class expressions as [Read] reads them.
func Write(w io.Writer, expressions []owl.ClassExpression) error {
	text := header + fileVersion + "\n"
	for _, c := range expressions {
		text += manchester.Class(c, manchester.IRIs) + "\n"
	}
	_, err := io.WriteString(w, text)
	return err
}
