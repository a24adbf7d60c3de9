package rdf

import "strings"

// IsAbsolute reports whether an IRI reference starts with a scheme.
func IsAbsolute[T string | []byte](ref T) bool {
	for i := range len(ref) {
		switch c := ref[i]; {
		case 'a' <= c|0x20 && c|0x20 <= 'z':
		case i > 0 && c == ':':
			return true
		case i > 0 && ('0' <= c && c <= '9' || c == '+' || c == '-' || c == '.'):
		default:
			return false
		}
	}
	return false
}

// Resolve resolves a reference against a base by RFC 3986, section 5.2. Unlike net/url it leaves
// every character as it is, since IRIs are compared as strings.
func Resolve(base, ref string) string {
	if IsAbsolute(ref) {
		return ref
	}
	base, _, _ = strings.Cut(base, "#")
	if ref == "" || ref[0] == '#' {
		return base + ref
	}
	base, _, _ = strings.Cut(base, "?")
	if ref[0] == '?' {
		return base + ref
	}
	scheme := base[:strings.IndexByte(base, ':')+1]
	authority, basePath := splitAuthority(base[len(scheme):])
	path, tail := ref, ""
	if i := strings.IndexAny(ref, "?#"); i >= 0 {
		path, tail = ref[:i], ref[i:]
	}
	switch {
	case strings.HasPrefix(path, "//"):
		authority, path = splitAuthority(path)
	case path[0] == '/':
	case authority != "" && basePath == "":
		path = "/" + path
	default:
		path = basePath[:strings.LastIndexByte(basePath, '/')+1] + path
	}
	return scheme + authority + removeDotSegments(path) + tail
}

func splitAuthority(s string) (authority, path string) {
	if !strings.HasPrefix(s, "//") {
		return "", s
	}
	if i := strings.IndexByte(s[2:], '/'); i >= 0 {
		return s[:i+2], s[i+2:]
	}
	return s, ""
}

func removeDotSegments(path string) string {
	if !strings.Contains(path, "/.") && !strings.HasPrefix(path, ".") {
		return path
	}
	rest, rooted := strings.CutPrefix(path, "/")
	segments := strings.Split(rest, "/")
	var out []string
	for i, segment := range segments {
		if segment != "." && segment != ".." {
			out = append(out, segment)
			continue
		}
		if segment == ".." && len(out) > 0 {
			out = out[:len(out)-1]
		}
		if i == len(segments)-1 {
			out = append(out, "")
		}
	}
	if rooted {
		return "/" + strings.Join(out, "/")
	}
	return strings.Join(out, "/")
}

// Resolve returns the term of a reference that may be relative to base.
func (g *Graph) Resolve(base string, ref []byte) Term {
	switch {
	case IsAbsolute(ref):
		return g.IRI(ref)
	case len(ref) > 0 && ref[0] == '#':
		var room [256]byte
		base, _, _ = strings.Cut(base, "#")
		return g.IRI(append(append(room[:0], base...), ref...))
	}
	return g.Named(Resolve(base, string(ref)))
}
