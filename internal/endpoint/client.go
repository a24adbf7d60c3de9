package endpoint

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/netip"
	"net/url"
	"strconv"
	"strings"

	"github.com/icholy/digest"
)

// A binding is a term in the SPARQL 1.1 Query Results JSON Format.
type binding struct {
	Type, Value, Datatype string
	Language              string `json:"xml:lang"`
}

type solution map[string]binding

type client struct {
	Store
	http  *http.Client
	basic bool // the store has asked for a password in that way
}

func (s Store) client() (*client, error) {
	address, err := url.Parse(s.URL)
	if err != nil || address.Scheme != "http" && address.Scheme != "https" || address.Host == "" {
		return nil, errors.New("the address of a store starts with http:// or https://")
	} else if address.User != nil {
		return nil, errors.New("the address holds credentials, which other programs can see there: give them apart from it")
	}
	ip, _ := netip.ParseAddr(address.Hostname())
	if s.Token+s.Password != "" && address.Scheme == "http" && address.Hostname() != "localhost" && !ip.IsLoopback() {
		return nil, errors.New("credentials are sent only over https, or to this machine")
	}
	c := &client{Store: s, http: &http.Client{CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse }}}
	if s.User != "" {
		c.http.Transport = &digest.Transport{Username: s.User, Password: s.Password}
	}
	return c, nil
}

func (c *client) send(ctx context.Context, query string) (*http.Response, error) {
	form := url.Values{"query": {query}}
	if c.Graph != "" {
		form.Set("default-graph-uri", c.Graph)
	}
	request, err := http.NewRequestWithContext(ctx, http.MethodPost, c.URL, strings.NewReader(form.Encode()))
	if err != nil {
		return nil, err
	}
	request.Header.Set("Content-Type", "application/x-www-form-urlencoded")
	request.Header.Set("Accept", "application/sparql-results+json")
	if c.Token != "" {
		request.Header.Set("Authorization", "Bearer "+c.Token)
	} else if c.basic {
		request.SetBasicAuth(c.User, c.Password)
	}
	response, err := c.http.Do(request)
	if fault, ok := errors.AsType[*url.Error](err); ok {
		return nil, fault.Err // the address may have a key in it
	} else if err == nil && response.StatusCode == http.StatusUnauthorized && c.User != "" && !c.basic &&
		strings.HasPrefix(strings.ToLower(response.Header.Get("WWW-Authenticate")), "basic") {
		response.Body.Close()
		c.basic = true
		return c.send(ctx, query)
	}
	return response, err
}

// refusal says why a store did not answer. Its own words are left out if they could repeat a secret.
func (c *client) refusal(response *http.Response) error {
	const excerpt = 300
	status := fmt.Sprintf("the store answered %d %s", response.StatusCode, http.StatusText(response.StatusCode))
	switch code := response.StatusCode; {
	case code == http.StatusUnauthorized || code == http.StatusForbidden:
		return fmt.Errorf("%s: %w", status, ErrCredentials)
	case code/100 == 3:
		return fmt.Errorf("%s: give the address that it leads to", status)
	case c.Token+c.Password != "" || c.URL != c.Name():
		return errors.New(status)
	}
	text, _ := io.ReadAll(io.LimitReader(response.Body, excerpt)) // the status is news enough
	line, _, _ := strings.Cut(strings.TrimSpace(string(text)), "\n")
	return fmt.Errorf("%s: %q", status, line)
}

func (c *client) ask(ctx context.Context, query string) ([]solution, error) {
	response, err := c.send(ctx, query)
	if err != nil {
		return nil, err
	}
	defer response.Body.Close()
	if response.StatusCode != http.StatusOK {
		return nil, c.refusal(response)
	} else if response.Header.Get("X-SQL-State") != "" { // Virtuoso's way to say that it stopped early
		return nil, fmt.Errorf("%w: the store reached its time limit", ErrPartial)
	}
	var answer struct {
		Results *struct{ Bindings []solution }
	}
	if err := json.NewDecoder(io.LimitReader(response.Body, maxAnswer)).Decode(&answer); err != nil || answer.Results == nil {
		return nil, cmp.Or(ctx.Err(), errors.New("the answer is cut off, or is not SPARQL results in JSON"))
	}
	return answer.Results.Bindings, nil
}

// maxAnswer bounds the bytes of one page.
const maxAnswer = 1 << 30

func (c *client) count(ctx context.Context, query string) (int, error) {
	solutions, err := c.ask(ctx, query)
	if err != nil {
		return 0, err
	} else if len(solutions) == 1 {
		if n, err := strconv.Atoi(solutions[0]["count"].Value); err == nil {
			return n, nil
		}
	}
	return 0, errors.New("the store gave no count of the solutions")
}
