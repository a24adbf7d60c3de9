// Package ontokern tells what an OWL or OBO ontology proves, what is probably missing from it, and what is alike.
//
// [Load] reads files into an [Ontology], whose methods mirror the commands of the ontokern program.
// They stop soon after their context is cancelled, and give the same result for any order of
// statements and any number of threads.
//
// Where a method takes a name, it may be an <IRI>, an IRI, a CURIE, a local name or a 'quoted label'.
package ontokern
