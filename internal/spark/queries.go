package spark

import (
	"fmt"

	"github.com/ontokern/ontokern/internal/rdf"
)

// These bound what one individual adds to a task, for each property and direction. More is closer to the whole graph,
// and costs shuffled bytes. Up to 1,000, Spark cuts a hub's statements short before it shuffles them.
const (
	ownStatements     = 256 // of an individual that is scored, and the types of anyone
	summaryStatements = 4   // of its neighbours
)

// tabs is the form of the rows that workers read and write.
const tabs = ` ROW FORMAT DELIMITED FIELDS TERMINATED BY '\t' `

// statementText is the line of N-Triples for a row.
const statementText = "concat_ws(' ', s, p, o, '.')"

// parquetLines spells three columns as a line. A cell is a term of N-Triples, or else a bare IRI.
func parquetLines(view string) string {
	term := func(column string) string {
		return fmt.Sprintf(`coalesce(if(%[1]s RLIKE '^(<|"|_:)', replace(replace(%[1]s, '\n', '\\n'), '\r', '\\r'), concat('<', translate(%[1]s, '\n\r', '  '), '>')), 'NULL')`, column)
	}
	return fmt.Sprintf("SELECT _metadata.file_path AS file, concat_ws(' ', %s, %s, %s, '.') AS line FROM %s", term("subject"), term("predicate"), term("object"), view)
}

func textLines(view string) string {
	return "SELECT _metadata.file_path AS file, value AS line FROM " + view
}

// statementsQuery gives each distinct statement once.
func statementsQuery(lines, worker string) string {
	return fmt.Sprintf(`SELECT DISTINCT * FROM (
		SELECT TRANSFORM(hex(xxhash64(file)), file, line)`+tabs+`USING %s AS (role, s, p, o)`+tabs+`FROM (%s))`, worker, lines)
}

// schemaQuery gives the axioms, a declaration of each class in use, and the labels, values and links of their terms.
const schemaQuery = `
	WITH terms AS (SELECT explode(CASE role WHEN 's' THEN array(s, o) WHEN 't' THEN array(o) ELSE array(p) END) AS s FROM statements)
	SELECT ` + statementText + ` FROM (
		SELECT s, p, o FROM statements WHERE role = 's'
		UNION SELECT o, p, '<` + rdf.OWL + `Class>' FROM statements WHERE role = 't' AND startswith(o, '<')
		UNION SELECT s, p, o FROM statements LEFT SEMI JOIN (SELECT DISTINCT s FROM terms) USING (s) WHERE role IN ('v', 'l'))`

// endsQuery lists each statement under the individuals at its ends, with its place among those of the same property
// and direction. The order is that of a hash, so a cut is a fair sample, and the same in every run.
var endsQuery = fmt.Sprintf(`SELECT * FROM (
	SELECT node, other, role, s, p, o, row_number() OVER (PARTITION BY node, p, back ORDER BY xxhash64(s, p, o), s, o) AS place FROM (
		SELECT s AS node, if(role = 'l', o, NULL) AS other, false AS back, * FROM statements WHERE role IN ('t', 'l', 'v')
		UNION ALL SELECT o, s, true, * FROM statements WHERE role = 'l'))
	WHERE place <= %d`, ownStatements)

// neighbourhoodsQuery gives, for each bucket, the statements of its individuals, a summary of their neighbours, and
// the types of those that the summaries mention. bucket is an expression in node, and null for one that is left out.
func neighbourhoodsQuery(bucket string) string {
	return fmt.Sprintf(`
		WITH own AS (SELECT * FROM (SELECT %s AS bucket, * FROM ends) WHERE bucket IS NOT NULL),
		near AS (SELECT bucket, ends.* FROM (SELECT DISTINCT bucket, other AS node FROM own) JOIN ends USING (node) WHERE place <= %d OR role = 't'),
		far AS (SELECT bucket, ends.* FROM (SELECT DISTINCT bucket, other AS node FROM near) JOIN ends USING (node) WHERE role = 't')
		SELECT bucket, %s AS line FROM (SELECT bucket, s, p, o FROM own UNION SELECT bucket, s, p, o FROM near UNION SELECT bucket, s, p, o FROM far)`,
		bucket, summaryStatements, statementText)
}

// proposalsQuery scores the buckets. Spark puts a row in the partition pmod(hash(key), partitions), so the job is sent
// with one bucket of each partition, and sorted to its front.
func proposalsQuery(buckets, partitions int, worker, columns string) string {
	return fmt.Sprintf(`SELECT TRANSFORM(bucket, line)`+tabs+`USING %s AS (%s)`+tabs+`FROM (
		SELECT bucket, line FROM (SELECT /*+ REPARTITION(%d, key) */ * FROM (
			SELECT bucket AS key, bucket, line FROM (%s)
			UNION ALL SELECT /*+ BROADCAST(keys) */ key, -1, line FROM job CROSS JOIN (SELECT min(id) AS key FROM range(%d) GROUP BY pmod(hash(id), %[3]d)) AS keys))
		SORT BY bucket, line)`, worker, columns, partitions, neighbourhoodsQuery(fmt.Sprintf("crc32(node) %% %d", buckets)), buckets)
}
