package feature

import (
	"slices"
	"strconv"

	"github.com/ontokern/ontokern/internal/owl"
)

// A Feature holds for an individual from which Path leads to someone in End, or to someone with the Word.
type Feature struct {
	Path []owl.ObjectPropertyExpression
	// End is nil for a feature of words, which no class expression can state.
	End  owl.ClassExpression
	Word Word
	// Elsewhere says that a path of one or two steps does not count if it ends where it began.
	Elsewhere bool
}

// Of returns the feature of being in a class expression.
func Of(c owl.ClassExpression) Feature { return Feature{End: c} }

// Expression returns the feature as a class expression, or nil for one of words.
func (f Feature) Expression() owl.ClassExpression {
	if f.End == nil {
		return nil
	}
	c := f.End
	for _, p := range slices.Backward(f.Path) {
		c = owl.ObjectSomeValuesFrom{Property: p, Filler: c}
	}
	return c
}

// Text returns the feature for people. render writes a class expression in the Manchester syntax.
func (f Feature) Text(render func(owl.Object) string) string {
	if f.End != nil {
		if f.Elsewhere {
			return render(f.Expression()) + " (not counting the individual itself)"
		}
		return render(f.Expression())
	}
	text, verb := "name", " has the word "
	if f.Word.In != "" {
		text = render(owl.DataProperty(f.Word.In))
	}
	if f.Word.Ending {
		verb = " ends in "
	}
	text += verb + strconv.Quote(f.Word.Text)
	for _, p := range slices.Backward(f.Path) {
		text = render(p) + " some (" + text + ")"
	}
	return text
}

// Stated is [Feature.Text] or, for an absent feature, says that it is not found, which is less than that it is false.
func (f Feature) Stated(absent bool, render func(owl.Object) string) string {
	if !absent {
		return f.Text(render)
	}
	if class, named := f.Expression().(owl.Class); named {
		return "without " + render(class)
	}
	return "without (" + f.Text(render) + ")"
}
