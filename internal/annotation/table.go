package annotation

import (
	"cmp"
	"slices"
	"strings"

	"github.com/ontokern/ontokern/internal/lazy"
	"github.com/ontokern/ontokern/internal/source"
	"github.com/ontokern/ontokern/internal/table"
)

// column takes titles with commas between them. Of two in one header, the earlier counts.
func column(titles string, optional bool) table.Column {
	names := strings.Split(strings.Join(strings.Fields(titles), " "), ", ")
	return table.Column{Name: names[0], Aliases: names[1:], Optional: optional, Sparse: true}
}

// The titles are those of NCBI, HPO, BioMart, Bioconductor's org.db packages, UniProt and QuickGO.
var (
	termColumn = column(`term, term_id, go_id, GO term accession, go, goall, go_term, Gene Ontology IDs, GOSlim GOA Accession(s),
		goslim_goa_accession, hpo_id, HPO-Term-ID, hpo, terms, go_ids, go_terms, object, class`, false)
	tableColumns = []table.Column{
		column(`entity, ncbi_gene_id, gene_id, entrez-gene-id, gene-id(entrez), entrezid, Gene stable ID, ensembl_gene_id, ensembl, entrezgene_id,
			NCBI gene (formerly Entrezgene) ID, NCBI gene ID, Gene stable ID version, Protein stable ID, ensembl_peptide_id, Transcript stable ID,
			ensembl_transcript_id, gene product id, uniprot, uniprotswissprot, entry, gene, database_id, disease_id, disease, protein, subject, item,
			individual, id, symbol, gene_symbol, hgnc_symbol, Gene name, external_gene_name`, false),
		termColumn,
		column(`symbol, gene_symbol, entrez-gene-symbol, hgnc_symbol, Gene name, external_gene_name, Gene Names (primary), disease_name, name`, true),
		column(`qualifier, qualifiers, relation`, true),
		column(`negated, negation, not, excluded`, true),
		column(`frequency, Frequency-Raw`, true),
		column(`Frequency-HPO`, true),
		column(`evidence, evidenceall, GO term evidence code, GO evidence code, go_linkage_type, evidence_code, eco_id`, true),
		column(`aspect, ontology, ontologyall, category, GO domain, namespace_1003, GO aspect, namespace`, true),
	}
)

var (
	// hpoHeader is how HPO's tables began until 2023.
	hpoHeader = lazy.Regexp(`^#Format:[^\n]*`)
	// entityAndTerms is a line without a header above it, whose first separator may be unlike those between its terms.
	entityAndTerms = lazy.Regexp(`^[^\s,;#]+([ ,;|]+[A-Za-z_]+:\d+)+[ ,;|]*$`)
)

func readTable(window *source.Window, visit func(Row)) error {
	text, err := window.Text()
	if err != nil {
		return err
	}
	text = hpoHeader().ReplaceAllStringFunc(source.UnixLines(text), strings.NewReplacer("#Format:", "", "<tab>", "\t").Replace)
	if first, _, _ := strings.Cut(text, "\n"); !strings.Contains(text, "\t") && !strings.Contains(text, `"`) && entityAndTerms().MatchString(first) {
		text = firstSeparator().ReplaceAllString(text, "$1\t")
	}
	list, err := table.ParseList(text, window.Name, tableColumns...)
	for _, r := range list.Records {
		f := r.Fields
		for i := range f {
			if f[i] == "NA" || f[i] == "<NA>" || f[i] == "-" { // no value, for R and for NCBI
				f[i] = ""
			}
		}
		negated := !slices.Contains([]string{"", "false", "no", "0", "f", "n"}, strings.ToLower(f[4]))
		visit(qualified(Row{Entity: f[0], Term: f[1], Symbol: f[2], Negated: negated || neverSeen(cmp.Or(f[5], f[6])), Evidence: f[7], Aspect: f[8]}, f[3]))
	}
	return err
}

var firstSeparator = lazy.Regexp(`(?m)^([^\s,;#]+)[ ,;]+`)
