package turtle

import "github.com/ontokern/ontokern/internal/rdf"

// unasserted stands for a triple that is only spoken about. No triple with it as subject or object is kept.
const unasserted = rdf.None

// forget drops the triples from a place on.
func (p *parser) forget(from int) { p.g.Triples = p.g.Triples[:from] }

// quoted reads "<< s p o ~ name >>" or "<<( s p o )>>".
func (p *parser) quoted() rdf.Term {
	defer p.forget(len(p.g.Triples))
	end := ">>"
	if p.open("<<"); p.Pos < len(p.Buf) && p.Buf[p.Pos] == '(' {
		p.Pos++
		end = ")>>"
	}
	p.subject()
	p.verb()
	p.object()
	p.reifier()
	p.close(end)
	return unasserted
}

// annotations reads the names and the blocks "{| p o |}" that follow an asserted triple.
func (p *parser) annotations() {
	for p.reifier() || p.at("{|") {
		if p.at("{|") {
			p.open("{|")
			p.predicates(unasserted)
			p.close("|}")
		}
	}
}

// reifier accepts a "~" with the name, if any, that it gives to a triple.
func (p *parser) reifier() bool {
	if !p.accept('~') {
		return false
	}
	switch c := p.peek(); {
	case c == '[':
		p.Pos++
		p.expect(']')
	case c == '_':
		p.blank()
	case c == '<' || c == ':' || p.prefixEnd() > p.Pos:
		p.iri("the name of a statement")
	}
	return true
}

func (p *parser) open(token string) {
	p.g.Quoting = append(p.g.Quoting, p.Line(p.Pos))
	p.enter()
	p.Pos += len(token) - 1
}

func (p *parser) close(token string) {
	if !p.at(token) {
		p.expected(`"` + token + `"`)
	}
	p.Pos += len(token)
	p.depth--
}
