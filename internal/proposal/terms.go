package proposal

import (
	"errors"
	"fmt"

	"github.com/ontokern/ontokern/internal/owl"
	"github.com/ontokern/ontokern/internal/slice"
	"github.com/ontokern/ontokern/internal/source"
	"github.com/ontokern/ontokern/internal/table"
)

// Asked stands in a list of questions for the end that is asked for.
const Asked = "?"

// resolve finds the entities that a key names. It leaves out an end that is [Asked], and a data value.
func (in *Input) resolve(p *Proposer, key Key, find func(*owl.Ontology, string, ...owl.Kind) (owl.Entity, error)) (terms [3]owl.Entity, err error) {
	if len(p.Terms) == 0 {
		return terms, fmt.Errorf("a %s is a whole axiom, and has no subject and object", p.Noun)
	}
	names := [3]string{key.Subject, key.Property, key.Object}
	for i, term := range p.Terms {
		home := in.Ontology
		if i == len(p.Terms)-1 {
			if i = 2; p.Mapping != nil && in.Other != nil {
				home = in.Other.Ontology
			}
		}
		if i == 2 && p.Mapping != nil && terms[0].IRI != "" { // a term matches one of its own kind
			term.Kinds = []owl.Kind{terms[0].Kind}
		}
		if i == 2 && isData(terms[1]) {
			break
		} else if names[i] != Asked || i == 1 {
			if terms[i], err = find(home, names[i], term.Kinds...); err != nil {
				return terms, err
			}
		}
	}
	return terms, nil
}

func isData(property owl.Entity) bool {
	return property.IRI != "" && property.Kind == owl.DataPropertyKind
}

// value returns the literal that a name stands for: one in the functional syntax, or else the value of a property that
// has this text, or else plain text.
func (in *Input) value(property owl.Entity, name string) owl.Literal {
	if parsed, _ := Parse("DataPropertyAssertion(<a:p> <a:s> " + name + ")"); len(parsed) == 1 {
		if a, ok := parsed[0].(owl.DataPropertyAssertion); ok {
			return a.Value
		}
	}
	o := in.Ontology
	p, _ := o.DataProperties.ID(owl.DataProperty(property.IRI))
	for _, f := range o.Values {
		if f.Property == p && o.Literals[f.Value].Text == name {
			return o.Literals[f.Value]
		}
	}
	return owl.String(name)
}

// Named returns the change of a kind that some names stand for.
func (in *Input) Named(p *Proposer, names Key) (Change, error) {
	terms, err := in.resolve(p, names, (*owl.Ontology).Resolve)
	if err != nil {
		return Change{}, err
	}
	if isData(terms[1]) && terms[0].IRI != "" && names.Object != Asked {
		return p.Change(owl.DataPropertyAssertion{Subject: owl.Individual(terms[0].IRI), Property: owl.DataProperty(terms[1].IRI), Value: in.value(terms[1], names.Object)}), nil
	}
	a := p.Axiom(terms[0], terms[1], terms[2])
	if a == nil || terms[0].IRI == "" || terms[2].IRI == "" {
		return Change{}, fmt.Errorf("%s and %s make no %s", names.Subject, names.Object, p.Noun)
	}
	return p.Change(a), nil
}

// States reports whether an axiom is one that a kind proposes to add or to remove.
func (in *Input) States(p *Proposer, a owl.Axiom) bool {
	if len(p.Terms) == 0 {
		return owl.IsLogical(a) && !owl.IsAssertion(a)
	}
	t := tripleOf(a)
	terms, err := in.resolve(p, Adding(a).Key(p.Kind), func(o *owl.Ontology, name string, kinds ...owl.Kind) (owl.Entity, error) {
		for _, kind := range kinds {
			if e := (owl.Entity{Kind: kind, IRI: owl.IRI(name)}); o.Has(e) {
				return e, nil
			}
		}
		return owl.Entity{}, ErrNotApplicable
	})
	if _, isValue := a.(owl.DataPropertyAssertion); isValue {
		return terms[1].IRI != ""
	} else if err != nil || (t.property != "") != (len(p.Terms) == 3) {
		return false
	}
	own := p.Axiom(terms[0], terms[1], terms[2])
	return own != nil && owl.Text(owl.Canonical(own)) == owl.Text(owl.Canonical(a))
}

// readRows visits the rows of a list with a kind's columns.
func readRows(p *Proposer, path string, visit func(names Key) error) error {
	columns := slice.Map(p.Terms, func(term Term) table.Column { return table.Column{Name: term.Column} })
	if len(columns) == 0 {
		return fmt.Errorf("%s: a %s is a whole axiom, so give them as an ontology file", path, p.Noun)
	}
	records, err := table.ReadRows(path, columns...)
	for _, r := range records {
		names := Key{Queue: p.Kind, Subject: r.Fields[0], Object: r.Fields[len(columns)-1]}
		if len(columns) == 3 {
			names.Property = r.Fields[1]
		}
		if err := visit(names); err != nil {
			return &source.Error{File: path, Line: r.Line, Cause: err}
		}
	}
	return err
}

// ReadChanges reads a list with a kind's columns, whose cells are names.
func (in *Input) ReadChanges(p *Proposer, path string) (changes []Change, err error) {
	err = readRows(p, path, func(names Key) error {
		c, err := in.Named(p, names)
		changes = append(changes, c)
		return err
	})
	return changes, err
}

// ReadQuestions reads such a list in which one end of each row is [Asked].
func (in *Input) ReadQuestions(p *Proposer, path string) (questions []Key, err error) {
	err = readRows(p, path, func(names Key) error {
		if (names.Subject == Asked) == (names.Object == Asked) {
			return errors.New(`a question has "?" for just one of its ends`)
		}
		terms, err := in.resolve(p, names, (*owl.Ontology).Resolve)
		key := Key{p.Kind, string(terms[0].IRI), string(terms[1].IRI), string(terms[2].IRI)}
		if isData(terms[1]) && names.Object != Asked {
			key.Object = owl.Text(in.value(terms[1], names.Object))
		}
		questions = append(questions, key)
		return err
	})
	return questions, err
}
