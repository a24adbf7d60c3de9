package web

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"mime"
	"net/http"
	"net/url"
	"strconv"
	"time"

	"github.com/ontokern/ontokern"
)

// A request is a call of the API within its limits.
type request struct {
	*http.Request
	query  url.Values
	writer http.ResponseWriter
}

// An endpoint writes a whole answer, or returns an error and writes nothing.
type endpoint func(ctx context.Context, r request) error

func (e endpoint) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	ctx, cancel := context.WithTimeout(r.Context(), workTime)
	defer cancel()
	query, err := url.ParseQuery(r.URL.RawQuery)
	for name, values := range query {
		if len(values[0]) > maxText {
			err = refusal{http.StatusRequestURITooLong, fmt.Errorf("%s is longer than %d bytes", name, maxText)}
		}
	}
	if err == nil {
		err = e(ctx, request{r, query, w})
	}
	if err != nil {
		fail(w, err)
	}
}

// inJSON makes an endpoint of a function that returns a value.
func inJSON[T any](answer func(ctx context.Context, r request) (T, error)) endpoint {
	return func(ctx context.Context, r request) error {
		value, err := answer(ctx, r)
		if err != nil {
			return err
		}
		return writeJSON(r.writer, http.StatusOK, value)
	}
}

func writeJSON[T any](w http.ResponseWriter, status int, value T) error {
	text, err := json.Marshal(value)
	if err == nil {
		w.Header().Set("Content-Type", "application/json")
		w.WriteHeader(status)
		_, _ = w.Write(append(text, '\n'))
	}
	return err
}

// A refusal is an error with its status.
type refusal struct {
	status int
	error
}

func fail(w http.ResponseWriter, err error) {
	var body struct {
		Error string `json:"error"`
		// Column is the place of a fault in a class expression, in characters from 1.
		Column int `json:"column,omitempty"`
	}
	status := http.StatusBadRequest
	refused, isRefusal := errors.AsType[refusal](err)
	input, isInput := errors.AsType[*ontokern.InputError](err)
	switch {
	case isRefusal:
		status = refused.status
	case isInput && input.File == "":
		body.Column, err = input.Column, input.Cause
	case isInput, errors.Is(err, ontokern.ErrUndecided):
		status = http.StatusConflict
	case errors.Is(err, ontokern.ErrNotReady):
		status = http.StatusAccepted
		w.Header().Set("Retry-After", "1")
	case errors.Is(err, ontokern.ErrNotFound):
		status = http.StatusNotFound
	case errors.Is(err, ontokern.ErrNotSaved):
		status = http.StatusInsufficientStorage
	case errors.Is(err, context.DeadlineExceeded):
		status, err = http.StatusGatewayTimeout, fmt.Errorf("this took more than %v; the command line has no such limit", workTime)
	case errors.Is(err, context.Canceled):
		status, err = http.StatusServiceUnavailable, errors.New("the server is stopping")
	}
	body.Error = err.Error()
	_ = writeJSON(w, status, body)
}

// count reads a whole number from least to most.
func (r request) count(name string, otherwise, least, most int) (int, error) {
	n, err := strconv.Atoi(cmp.Or(r.query.Get(name), strconv.Itoa(otherwise)))
	if err != nil || n < least || n > most {
		return 0, fmt.Errorf("%s must be a whole number from %d to %d", name, least, most)
	}
	return n, nil
}

func (r request) rows() (ontokern.Range, error) {
	offset, errOffset := r.count("offset", 0, 0, 1<<31-1)
	limit, errLimit := r.count("limit", 100, 1, maxRows)
	return ontokern.Range{Offset: offset, Limit: limit}, cmp.Or(errOffset, errLimit)
}

func (r request) kind() ontokern.EntityKind { return ontokern.EntityKind(r.query.Get("kind")) }

func (r request) choice() (choice ontokern.Choice, err error) {
	// No form of another site can send this type.
	if mediaType, _, _ := mime.ParseMediaType(r.Header.Get("Content-Type")); mediaType != "application/json" {
		return choice, refusal{http.StatusUnsupportedMediaType, errors.New("send application/json")}
	}
	control := http.NewResponseController(r.writer)
	_ = control.SetReadDeadline(time.Now().Add(readTime))
	decoder := json.NewDecoder(http.MaxBytesReader(r.writer, r.Body, maxBody))
	decoder.DisallowUnknownFields()
	if err = decoder.Decode(&choice); err == nil {
		if _, rest := decoder.Token(); !errors.Is(rest, io.EOF) {
			err = cmp.Or(rest, errors.New("send one JSON object"))
		}
	}
	if _, tooLong := errors.AsType[*http.MaxBytesError](err); tooLong || len(choice.Proposals) > maxRows {
		return choice, refusal{http.StatusRequestEntityTooLarge, fmt.Errorf("send at most %d proposals and %d MiB", maxRows, maxBody>>20)}
	} else if err != nil {
		return choice, fmt.Errorf("the body is no choice: %w", err)
	}
	_ = control.SetReadDeadline(time.Time{})
	return choice, nil
}
