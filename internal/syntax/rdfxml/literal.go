package rdfxml

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/ontokern/ontokern/internal/source"
	"github.com/ontokern/ontokern/internal/syntax/xmlscan"
)

var (
	textEscaper      = strings.NewReplacer("&", "&amp;", "<", "&lt;", ">", "&gt;", "\r", "&#xD;")
	attributeEscaper = strings.NewReplacer("&", "&amp;", "<", "&lt;", `"`, "&quot;", "\t", "&#x9;", "\n", "&#xA;", "\r", "&#xD;")
)

// xmlLiteral appends the content of the current element in Exclusive XML Canonicalization.
// Declared holds the namespaces that enclosing tags of the literal have written.
func (p *parser) xmlLiteral(out []byte, declared map[string]string) []byte {
	for {
		switch p.Next() {
		case xmlscan.End:
			return out
		case xmlscan.Text:
			out = append(out, textEscaper.Replace(string(p.Text))...)
		case xmlscan.Comment:
			out = append(out, "<!--"+string(p.Text)+"-->"...)
		case xmlscan.Start:
			name, inner := p.Name.String(), map[string]string{}
			maps.Copy(inner, declared)
			out = append(p.xmlLiteral(p.canonicalTag(out, inner), inner), "</"+name+">"...)
		}
		if len(out) > source.MaxToken {
			p.Fail("a literal is longer than the limit of %d MiB", source.MaxToken>>20)
		}
	}
}

func (p *parser) canonicalTag(out []byte, declared map[string]string) []byte {
	used := map[string]string{p.Name.Prefix: p.Name.Space}
	for _, a := range p.Attrs {
		if a.Name.Prefix != "" && a.Name.Prefix != "xml" {
			used[a.Name.Prefix] = a.Name.Space
		}
	}
	out = append(out, "<"+p.Name.String()...)
	for _, prefix := range slices.Sorted(maps.Keys(used)) {
		if declared[prefix] != used[prefix] {
			declared[prefix] = used[prefix]
			out = append(out, strings.TrimSuffix(" xmlns:"+prefix, ":")+`="`+attributeEscaper.Replace(used[prefix])+`"`...)
		}
	}
	slices.SortFunc(p.Attrs, func(a, b xmlscan.Attr) int {
		return cmp.Or(cmp.Compare(a.Name.Space, b.Name.Space), cmp.Compare(a.Name.Local, b.Name.Local))
	})
	for _, a := range p.Attrs {
		out = append(out, " "+a.Name.String()+`="`+attributeEscaper.Replace(string(a.Value))+`"`...)
	}
	return append(out, '>')
}
