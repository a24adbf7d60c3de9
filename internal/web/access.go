package web

import (
	"crypto/rand"
	"crypto/subtle"
	"net"
	"net/http"
	"net/netip"
	"net/url"
	"slices"
	"strconv"
	"strings"
)

// Access says who may use a server.
type Access struct {
	// Token, unless empty, must come with every call of the API.
	Token string
	// Hosts are the names that the server goes by, besides localhost and loopback addresses.
	// With a token it also goes by any address.
	Hosts []string
}

// On returns the access for a server at an address. Unless that is a loopback address, there is always a token.
func (a Access) On(address netip.AddrPort) Access {
	if a.Token == "" && !address.Addr().IsLoopback() {
		a.Token = rand.Text()
	}
	return a
}

// URL returns the address to open in a browser. The token is in the fragment, which browsers do not send.
func (a Access) URL(address netip.AddrPort) string {
	host := address.Addr().Unmap().String()
	if address.Addr().IsUnspecified() {
		host = slices.Concat(a.Hosts, []string{"localhost"})[0]
	}
	link := "http://" + net.JoinHostPort(host, strconv.Itoa(int(address.Port()))) + "/"
	if a.Token != "" {
		link += "#token=" + url.QueryEscape(a.Token)
	}
	return link
}

// Trusted types with no policy make the browser refuse any string as markup or script.
const policy = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; " +
	"base-uri 'none'; form-action 'none'; frame-ancestors 'none'; require-trusted-types-for 'script'; trusted-types 'none'"

// guard refuses what another site makes a browser send, also through a name that it has pointed at this machine.
func (a Access) guard(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		h := w.Header()
		h.Set("Content-Security-Policy", policy)
		h.Set("X-Content-Type-Options", "nosniff")
		h.Set("Cross-Origin-Resource-Policy", "same-origin")
		h.Set("Cross-Origin-Opener-Policy", "same-origin")
		h.Set("Referrer-Policy", "same-origin")
		h.Set("Cache-Control", "no-store")
		origin, site := r.Header.Get("Origin"), r.Header.Get("Sec-Fetch-Site")
		switch {
		case !a.goesBy(r.Host):
			fail(w, refusal(http.StatusForbidden, "this server does not go by the name %q; --host adds a name", r.Host))
		case origin != "" && origin != "http://"+r.Host && origin != "https://"+r.Host,
			site != "" && site != "same-origin" && site != "none" && r.URL.Path != "/":
			fail(w, refusal(http.StatusForbidden, "pages of other sites cannot use this server"))
		default:
			next.ServeHTTP(w, r)
		}
	})
}

// goesBy ignores the port, which a tunnel changes.
func (a Access) goesBy(authority string) bool {
	host := (&url.URL{Host: authority}).Hostname()
	if address, err := netip.ParseAddr(host); err == nil && (address.IsLoopback() || a.Token != "") {
		return true
	}
	same := func(name string) bool { return strings.EqualFold(name, host) }
	return same("localhost") || slices.ContainsFunc(a.Hosts, same)
}

func (a Access) authorised(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if a.Token != "" && subtle.ConstantTimeCompare([]byte(r.Header.Get("Authorization")), []byte("Bearer "+a.Token)) != 1 {
			w.Header().Set("WWW-Authenticate", "Bearer")
			fail(w, refusal(http.StatusUnauthorized, "this server needs its token: open the address that it printed"))
			return
		}
		next.ServeHTTP(w, r)
	})
}
