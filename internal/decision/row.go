package decision

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/ontokern/ontokern/internal/display"
	"github.com/ontokern/ontokern/internal/owl"
	"github.com/ontokern/ontokern/internal/proposal"
)

// The columns of each version. The time comes last because no part of one is a time: that tells a whole row from
// one that was cut short.
var (
	columnsOfVersion = map[string][]string{
		"1": {"verdict", "queue", "subject_label", "object_label", "subject", "object", "detail", "confidence", "reason", "time"},
		"2": {"verdict", "queue", "subject_label", "object_label", "subject", "object", "detail", "confidence", "reason", "property", "add", "remove", "time"},
	}
	neededColumns = []string{"verdict", "queue", "subject", "object"}
)

// A row holds cells by the names of their columns.
type row map[string]string

func rowOf(d Decision) row {
	detail := d.Predicate
	if d.Instead != nil {
		detail = d.Instead.IRI
	}
	return row{
		"verdict": string(d.Verdict), "queue": string(d.Queue), "subject_label": d.Subject.Label, "object_label": d.Object.Label,
		"subject": d.Subject.IRI, "property": d.Property.IRI, "object": d.Object.IRI, "detail": detail,
		"confidence": strconv.FormatFloat(d.Confidence, 'g', 9, 64), "reason": d.Reason,
		"add": proposal.Text(d.Change.Add), "remove": proposal.Text(d.Change.Remove), "time": d.Time.UTC().Format(time.RFC3339),
	}
}

func (r row) decision() (d Decision, err error) {
	cell := func(name string) string { return strings.TrimSpace(r[name]) }
	d.Verdict, d.Queue, d.Reason = Verdict(strings.ToLower(cell("verdict"))), proposal.Kind(strings.ToLower(cell("queue"))), r["reason"]
	d.Subject, d.Object = display.Entity{IRI: cell("subject"), Label: r["subject_label"]}, display.Entity{IRI: cell("object"), Label: r["object_label"]}
	d.Property.IRI = cell("property")
	switch {
	case !slices.Contains(Verdicts, d.Verdict):
		return d, fmt.Errorf("the verdict %q is none of %s", d.Verdict, Verdicts)
	case d.Queue == "" || d.Subject.IRI == "" || d.Object.IRI == "":
		return d, errors.New("a decision needs a queue, a subject and an object")
	}
	d.Confidence, err = strconv.ParseFloat(cmp.Or(strings.Replace(cell("confidence"), ",", ".", 1), "0"), 64)
	if err != nil || proposal.CheckConfidence(d.Confidence) != nil {
		return d, fmt.Errorf("the confidence %q is no number from 0 to 1", cell("confidence"))
	}
	if d.Time, err = time.Parse(time.RFC3339, cell("time")); err != nil && cell("time") != "" {
		if d.Time, err = time.Parse(time.DateTime, cell("time")); err != nil {
			return d, fmt.Errorf("the time %q is not of the form 2030-01-31T12:00:00Z", cell("time"))
		}
	}
	if d.Change, err = r.change(d); err != nil {
		return d, err
	}
	if len(d.Change.Add) > 0 && len(d.Change.Remove) > 0 {
		d.Instead = &display.Entity{IRI: proposal.Adding(d.Change.Add[0]).Key("").Object}
	} else if note, ok := d.Change.Axiom().(owl.AnnotationAssertion); ok && note.Value.IRI != "" {
		d.Predicate = string(note.Property)
	}
	detail := rowOf(d)["detail"]
	if stated, has := r["detail"]; d.Key() != d.Change.Key(d.Queue) || has && cmp.Or(strings.TrimSpace(stated), d.Predicate) != detail {
		return d, errors.New("the cells subject, property, object and detail do not name the terms under add and remove; change both, or empty add and remove")
	}
	return d, nil
}

// change reads the axioms of a row. In version 1 they follow from its queue and its terms.
func (r row) change(d Decision) (c proposal.Change, err error) {
	if c.Add, err = proposal.Parse(r["add"]); err != nil {
		return c, fmt.Errorf("under add: %w", err)
	} else if c.Remove, err = proposal.Parse(r["remove"]); err != nil {
		return c, fmt.Errorf("under remove: %w", err)
	} else if len(c.Add)+len(c.Remove) > 0 {
		return c, nil
	}
	subject, object, detail := d.Subject.IRI, d.Object.IRI, strings.TrimSpace(r["detail"])
	typed := func(class string) owl.Axiom {
		return owl.ClassAssertion{Class: owl.Class(class), Individual: owl.Individual(subject)}
	}
	switch d.Queue {
	case "types":
		return proposal.Adding(typed(object)), nil
	case "parents":
		return proposal.Adding(owl.SubClassOf{Sub: owl.Class(subject), Super: owl.Class(object)}), nil
	case "suspects":
		if c = proposal.Removing(typed(object)); detail != "" {
			c.Add = []owl.Axiom{typed(detail)}
		}
		return c, nil
	case "matches":
		predicate := owl.AnnotationProperty(cmp.Or(detail, owl.SKOS+"exactMatch"))
		return proposal.Adding(owl.AnnotationAssertion{Property: predicate, Subject: owl.IRI(subject), Value: owl.AnnotationValue{IRI: owl.IRI(object)}}), nil
	}
	return c, fmt.Errorf("the queue %q is none of types, parents, suspects and matches, so the row needs an axiom under add or remove", d.Queue)
}
