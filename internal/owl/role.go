package owl

// A Role numbers an object property p, as 2p, or its inverse, as 2p + 1.
type Role int32

// Forward returns the role that runs along p.
func (p ObjectPropertyID) Forward() Role { return Role(p << 1) }

// Inverse returns the role that runs the other way.
func (r Role) Inverse() Role { return r ^ 1 }

// Backward reports whether the role is the inverse of its property.
func (r Role) Backward() bool { return r&1 != 0 }

// Property returns the property that the role runs along or against.
func (r Role) Property() ObjectPropertyID { return ObjectPropertyID(r >> 1) }

// Role returns the role of an expression, if the ontology has its property.
func (o *Ontology) Role(p ObjectPropertyExpression) (Role, bool) {
	id, ok := o.ObjectProperties.ID(p.Property)
	if p.Inverse {
		return id.Forward().Inverse(), ok
	}
	return id.Forward(), ok
}

// Property returns the expression of a role.
func (o *Ontology) Property(r Role) ObjectPropertyExpression {
	return ObjectPropertyExpression{o.ObjectProperties.At(r.Property()), r.Backward()}
}
