package annotation

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/ontokern/ontokern/internal/source"
	"github.com/ontokern/ontokern/internal/table"
)

// A Profile is a named list of terms to ask with, such as a patient's phenotypes.
type Profile struct {
	Name  string
	Terms []string
}

// SplitTerms splits a list at commas, semicolons and bars, and at spaces between ids. A 'quoted label' stays whole.
func SplitTerms(list string) []string {
	var terms []string
	for list = strings.TrimSpace(list); list != ""; list = strings.TrimLeft(list, ",;| \t") {
		skip := 0
		if list[0] == '\'' {
			skip = 1 + strings.IndexByte(list[1:], '\'')
		}
		end := len(list)
		if at := strings.IndexAny(list[skip:], ",;|\t"); at >= 0 {
			end = skip + at
		}
		words := strings.Fields(list[:end])
		if slices.ContainsFunc(words, func(w string) bool { return !strings.Contains(w, ":") }) {
			words = []string{strings.TrimSpace(list[:end])}
		}
		terms, list = append(terms, words...), list[end:]
	}
	return terms
}

// ReadProfiles reads some files, and the files in or below some folders. Each holds Phenopackets in JSON, a table with the
// columns query and terms, or one list of terms a line. isTerm tells the last from a table without a header.
func ReadProfiles(ctx context.Context, paths []string, isTerm func(string) bool) (all []Profile, err error) {
	var files, origins []string
	for _, path := range paths {
		found, err := filesAt(path)
		if err != nil {
			return nil, err
		}
		files = append(files, found...)
	}
	filesOf := map[string]int{} // by the name of a profile
	for _, path := range files {
		text, name, err := source.ReadText(ctx, path)
		if err != nil {
			return nil, err
		}
		profiles, err := parseProfiles(source.UnixLines(text), name, isTerm)
		if err != nil {
			return nil, err
		}
		counted := map[string]bool{}
		for _, p := range profiles {
			if all, origins = append(all, p), append(origins, name); !counted[p.Name] {
				counted[p.Name] = true
				filesOf[p.Name]++
			}
		}
	}
	for i, p := range all {
		if filesOf[p.Name] > 1 {
			all[i].Name = origins[i] + ": " + p.Name
		}
	}
	return all, nil
}

// filesAt returns a file, or a folder's JSON files or, if it has none, all its files that are not hidden.
func filesAt(path string) ([]string, error) {
	if info, _ := os.Stat(path); info == nil || !info.IsDir() { // reading the file reports its fault
		return []string{path}, nil
	}
	var all, packets []string
	err := fs.WalkDir(os.DirFS(path), ".", func(name string, entry fs.DirEntry, err error) error {
		switch hidden := name != "." && err == nil && entry.Name()[0] == '.'; {
		case err != nil:
		case hidden && entry.IsDir():
			return fs.SkipDir
		case !hidden && !entry.IsDir():
			if all = append(all, filepath.Join(path, name)); strings.Contains(strings.ToLower(entry.Name()), ".json") {
				packets = append(packets, all[len(all)-1])
			}
		}
		return err
	})
	if err != nil || all == nil {
		return nil, &source.Error{File: path, Cause: cmp.Or(err, errors.New("the folder has no file"))}
	}
	if packets != nil {
		return packets, nil
	}
	return all, nil
}

func parseProfiles(text, name string, isTerm func(string) bool) (_ []Profile, err error) {
	var profiles []Profile
	start := strings.TrimSpace(text)
	first, _, _ := strings.Cut(start, "\n")
	switch names := SplitTerms(strings.Trim(first, `"`)); {
	case len(names) == 0:
	case start[0] == '{' || start[0] == '[':
		profiles, err = parsePhenopackets(text, name)
	case slices.ContainsFunc(names[:1], isTerm):
		for i, line := range strings.Split(text, "\n") {
			if terms := SplitTerms(strings.ReplaceAll(line, `"`, "")); len(terms) > 0 {
				profiles = append(profiles, Profile{fmt.Sprintf("line %d", i+1), terms})
			}
		}
	default:
		profiles, err = parseProfileTable(text, name)
	}
	if err == nil && len(profiles) == 0 {
		err = source.Errorf(name, 0, 0, "there is no list of terms and no Phenopacket in this file")
	}
	return profiles, err
}

func parseProfileTable(text, name string) ([]Profile, error) {
	records, err := table.Parse(text, name,
		table.Column{Name: "query", Aliases: []string{"patient", "patient_id", "case", "id", "name", "entity"}},
		table.Column{Name: "terms", Aliases: append([]string{"term", "phenotypes"}, termColumn.Aliases...)})
	var profiles []Profile
	places := map[string]int{}
	for _, r := range records {
		place, ok := places[r.Fields[0]]
		if !ok {
			place, profiles = len(profiles), append(profiles, Profile{Name: r.Fields[0]})
			places[r.Fields[0]] = place
		}
		profiles[place].Terms = append(profiles[place].Terms, SplitTerms(r.Fields[1])...)
	}
	return profiles, err
}

// A phenopacket is one of version 1 or 2, or a family or cohort of them. Protobuf's JSON allows both spellings of a key.
type phenopacket struct {
	ID            string
	Subject       struct{ ID string }
	Features      []feature `json:"phenotypicFeatures"`
	SnakeFeatures []feature `json:"phenotypic_features"`
	Proband       *phenopacket
	Members       []phenopacket
}

type feature struct {
	Type              struct{ ID string }
	Excluded, Negated bool
}

func parsePhenopackets(text, name string) (profiles []Profile, err error) {
	for decoder := json.NewDecoder(strings.NewReader(text)); ; {
		var packet phenopacket
		start := int(decoder.InputOffset())
		if strings.HasPrefix(strings.TrimSpace(text[start:]), "[") {
			err = decoder.Decode(&packet.Members)
		} else {
			err = decoder.Decode(&packet)
		}
		if errors.Is(err, io.EOF) {
			return profiles, nil
		}
		if err != nil {
			if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
				start = min(int(syntax.Offset), len(text))
			}
			return nil, source.ErrorAt(name, text, start, "not a Phenopacket: %v", err)
		}
		profiles = packet.appendTo(profiles)
	}
}

func (p *phenopacket) appendTo(profiles []Profile) []Profile {
	if features := slices.Concat(p.Features, p.SnakeFeatures); len(features) > 0 || p.Subject.ID != "" {
		profile := Profile{Name: cmp.Or(p.ID, p.Subject.ID, fmt.Sprintf("packet %d", len(profiles)+1))}
		for _, f := range features {
			if !f.Excluded && !f.Negated {
				profile.Terms = append(profile.Terms, f.Type.ID)
			}
		}
		profiles = append(profiles, profile)
	}
	if p.Proband != nil {
		profiles = p.Proband.appendTo(profiles)
	}
	for i := range p.Members {
		profiles = p.Members[i].appendTo(profiles)
	}
	return profiles
}
