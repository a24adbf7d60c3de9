package web

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"mime"
	"net/http"
	"path"
	"reflect"
	"strings"

	"github.com/danielgtaylor/huma/v2"
	"github.com/danielgtaylor/huma/v2/adapters/humago"

	"github.com/ontokern/ontokern"
)

// A Fault is the body of any answer but 200.
type Fault struct {
	Message string `json:"error"`
	// Column is the place of a fault in a class expression, in characters from 1.
	Column int `json:"column,omitempty"`
	status int
}

func (f *Fault) Error() string { return f.Message }

// GetStatus returns the HTTP status.
func (f *Fault) GetStatus() int { return f.status }

func refusal(status int, format string, args ...any) *Fault {
	return &Fault{Message: fmt.Sprintf(format, args...), status: status}
}

func init() {
	huma.NewError = func(status int, message string, details ...error) huma.StatusError {
		for _, detail := range details {
			if d, ok := errors.AsType[*huma.ErrorDetail](detail); ok {
				message += fmt.Sprintf("; %s: %s", d.Location, d.Message)
			}
		}
		if status == http.StatusUnprocessableEntity {
			status = http.StatusBadRequest
		}
		return &Fault{Message: message, status: status}
	}
}

// faultOf gives an error of the library its status.
func faultOf(err error) *Fault {
	f := &Fault{Message: err.Error(), status: http.StatusBadRequest}
	refused, isRefusal := errors.AsType[*Fault](err)
	input, isInput := errors.AsType[*ontokern.InputError](err)
	switch {
	case isRefusal:
		return refused
	case isInput && input.File == "":
		f.Column, f.Message = input.Column, input.Cause.Error()
	case isInput, errors.Is(err, ontokern.ErrUndecided):
		f.status = http.StatusConflict
	case errors.Is(err, ontokern.ErrNotReady):
		f.status = http.StatusAccepted
	case errors.Is(err, ontokern.ErrNotFound):
		f.status = http.StatusNotFound
	case errors.Is(err, ontokern.ErrNotSaved):
		f.status = http.StatusInsufficientStorage
	case errors.Is(err, context.DeadlineExceeded):
		return refusal(http.StatusGatewayTimeout, "this took more than %v; the command line has no such limit", workTime)
	case errors.Is(err, context.Canceled):
		return refusal(http.StatusServiceUnavailable, "the server is stopping")
	}
	return f
}

// atOnce is for a call whose 202 would read as a promise to save, or be saved as the download.
func atOnce(err error) error {
	if errors.Is(err, ontokern.ErrNotReady) {
		return refusal(http.StatusServiceUnavailable, "%v", err)
	}
	return err
}

func fail(w http.ResponseWriter, f *Fault) {
	w.Header().Set("Content-Type", "application/json")
	w.WriteHeader(f.status)
	_ = json.NewEncoder(w).Encode(f)
}

// limited refuses requests past the limits, and bounds the time of the others.
func limited(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		for name, values := range r.URL.Query() {
			if len(values[0]) > maxText {
				fail(w, refusal(http.StatusRequestURITooLong, "%s is longer than %d bytes", name, maxText))
				return
			}
		}
		// No form of another site can send this type.
		if mediaType, _, _ := mime.ParseMediaType(r.Header.Get("Content-Type")); r.Method == http.MethodPost && r.ContentLength != 0 && mediaType != "application/json" {
			fail(w, refusal(http.StatusUnsupportedMediaType, "send application/json"))
			return
		}
		ctx, cancel := context.WithTimeout(r.Context(), workTime)
		defer cancel()
		next.ServeHTTP(w, r.WithContext(ctx))
	})
}

// newAPI returns an API that describes itself at /api/openapi.json.
func newAPI(mux *http.ServeMux) huma.API {
	config := huma.DefaultConfig("ontokern review", "2")
	config.Info.Description = "Any call may answer 202 while its answer is still being worked out; ask again."
	config.OpenAPIPath, config.DocsPath, config.SchemasPath, config.CreateHooks = "/api/openapi", "", "", nil
	config.Components.Schemas = huma.NewMapRegistry("#/components/schemas/", func(t reflect.Type, hint string) string {
		for t.Kind() == reflect.Pointer {
			t = t.Elem()
		}
		name := huma.DefaultSchemaNamer(t, hint)
		if home := path.Base(t.PkgPath()); home == "check" { // its types have namesakes
			name = "Check" + name
		}
		return name
	})
	config.Components.Schemas.RegisterTypeAlias(reflect.TypeFor[ontokern.Answer](), reflect.TypeFor[string]())
	config.Components.SecuritySchemes = map[string]*huma.SecurityScheme{"token": {Type: "http", Scheme: "bearer"}}
	config.Security = []map[string][]string{{}, {"token": {}}}
	return humago.New(mux, config)
}

// answer is a response in JSON.
type answer[T any] struct{ Body T }

// handle adds a call, such as "GET status", whose parameters and answer are Go types.
func handle[In, Out any](api huma.API, call, summary string, respond func(context.Context, *In) (Out, error)) {
	register(api, call, summary, func(ctx context.Context, in *In) (*answer[Out], error) {
		out, err := respond(ctx, in)
		return &answer[Out]{out}, err
	})
}

func register[In, Out any](api huma.API, call, summary string, respond func(context.Context, *In) (*Out, error)) {
	method, name, _ := strings.Cut(call, " ")
	operation := huma.Operation{
		OperationID: huma.GenerateOperationID(method, name, new(Out)), Method: method, Path: "/api/" + name, Summary: summary,
		MaxBodyBytes: maxBody, BodyReadTimeout: readTime,
	}
	huma.Register(api, operation, func(ctx context.Context, in *In) (*Out, error) {
		out, err := respond(ctx, in)
		if err == nil {
			return out, nil
		} else if f := faultOf(err); f.status != http.StatusAccepted {
			return nil, f
		}
		return nil, huma.ErrorWithHeaders(faultOf(err), http.Header{"Retry-After": {"1"}})
	})
}
