package cli

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/spf13/pflag"

	"github.com/ontokern/ontokern/internal/slice"
)

// A single is the value of a flag that takes only one, so that a second cannot replace the first in silence.
type single struct {
	pflag.Value
	given *string
}

func (s *single) Set(text string) error {
	if s.given != nil && *s.given != text {
		return fmt.Errorf("the flag takes one value, and %q was given before", *s.given)
	}
	s.given = &text
	return s.Value.Set(text)
}

// A choice is the value of a flag that takes one of some words.
type choice[T ~string] struct {
	value   *T
	choices []T
}

func (c choice[T]) String() string { return string(*c.value) }
func (c choice[T]) Type() string   { return "string" }

func (c choice[T]) Set(s string) error {
	at := slices.IndexFunc(c.words(), func(word string) bool { return strings.EqualFold(word, s) })
	if at < 0 {
		return fmt.Errorf("choose %s", joinOr(c.words()))
	}
	*c.value = c.choices[at]
	return nil
}

func (c choice[T]) words() []string {
	return slice.Map(c.choices, func(word T) string { return string(word) })
}

func joinOr(words []string) string {
	if len(words) < 2 {
		return strings.Join(words, "")
	}
	return strings.Join(words[:len(words)-1], ", ") + " or " + words[len(words)-1]
}

// A timeLimit is a duration that is not negative. A bare number counts seconds.
type timeLimit time.Duration

func (t *timeLimit) Type() string { return "duration" }

func (t *timeLimit) String() string {
	if *t == 0 {
		return ""
	}
	return time.Duration(*t).String()
}

func (t *timeLimit) Set(s string) error {
	if strings.Trim(s, "0123456789.") == "" {
		s += "s"
	}
	d, err := time.ParseDuration(s)
	if err != nil || d < 0 {
		return errors.New("give a time such as 30s, 5m or 1h")
	}
	*t = timeLimit(d)
	return nil
}

// positive refuses a value of 0 or less for some numeric flags, where the library would read 0 as its default.
func (r *run) positive(names ...string) error {
	for _, name := range names {
		if x, _ := strconv.ParseFloat(r.flags.Lookup(name).Value.String(), 64); r.flags.Changed(name) && !(x > 0) {
			return fmt.Errorf("--%s must be greater than 0", name)
		}
	}
	return nil
}
