package obographs

// The parts of the OBO Graphs schema that carry meaning.
type (
	node struct {
		ID, Lbl, Type, PropertyType string
		Meta                        meta
	}
	edge struct {
		Sub, Pred, Obj string
		Meta           meta
	}
	meta struct {
		Definition                           *propertyValue
		Comments, Subsets                    []string
		Xrefs, Synonyms, BasicPropertyValues []propertyValue
		Version                              string
		Deprecated                           bool
	}
	propertyValue struct {
		Pred, Val, SynonymType string
		Xrefs                  []string
		Meta                   *meta
	}
	equivalentNodes struct {
		NodeIDs []string
		Meta    meta
	}
	logicalDefinition struct {
		DefinedClassID string
		GenusIDs       []string
		Restrictions   []struct{ PropertyID, FillerID string }
		Meta           meta
	}
	domainRange struct {
		PredicateID                   string
		DomainClassIDs, RangeClassIDs []string
		AllValuesFromEdges            []edge
		Meta                          meta
	}
	propertyChain struct {
		PredicateID       string
		ChainPredicateIDs []string
		Meta              meta
	}
)
