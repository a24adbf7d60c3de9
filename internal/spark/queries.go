package spark

import (
	"crypto/rand"
	"fmt"
	"slices"
	"strings"
)

// parquetLine spells three columns as a line. A cell is a term of N-Triples, or else a bare IRI.
func parquetLine() string {
	term := func(column string) string {
		return fmt.Sprintf(`coalesce(if(%[1]s RLIKE '^(<|"|_:)', replace(replace(%[1]s, '\n', '\\n'), '\r', '\\r'), concat('<', translate(%[1]s, '\n\r', '  '), '>')), 'NULL')`, column)
	}
	return fmt.Sprintf("concat_ws(' ', %s, %s, %s, '.')", term("subject"), term("predicate"), term("object"))
}

// linesQuery gives each line of an input, after the name of its [split].
func linesQuery(input int, line, view string) string {
	return fmt.Sprintf(`SELECT concat('%d ', _metadata.file_block_start, ' ', _metadata.file_path) AS split,
		if(is_valid_utf8(%[2]s), %[2]s, %s) AS line FROM %s`, input, line, quote(notUTF8), view)
}

// transform pipes some columns through a step. Spark shares cached tables between equal queries, so a random word
// keeps out what an earlier run made.
func (d *driver) transform(step Step, columns, from string) string {
	const tabs = ` ROW FORMAT DELIMITED FIELDS TERMINATED BY '\t' `
	program := command(append(slices.Clone(d.Command), string(step), rand.Text())...)
	return "SELECT TRANSFORM(" + columns + ")" + tabs + "USING " + program + " AS (kind STRING, key BIGINT, text STRING)" + tabs + "FROM (" + from + ")"
}

func (d *driver) parseQuery(lines string) string { return d.transform(parseStep, "split, line", lines) }

// shuffle gives a step its rows by key, after the job. Spark puts a row in the partition pmod(hash(key), partitions),
// so the job is sent with one key of each partition.
func (d *driver) shuffle(step Step, job, rows string) string {
	return d.transform(step, "kind, key, text", fmt.Sprintf(`
		SELECT kind, key, text FROM (SELECT /*+ REPARTITION(%[1]d, target) */ * FROM (
			SELECT key AS target, * FROM (%[2]s)
			UNION ALL SELECT /*+ BROADCAST(keys) */ target, '%[3]s', -1, line
			FROM %[4]s CROSS JOIN (SELECT min(id) AS target FROM range(0, %[5]d, 1, 1) GROUP BY pmod(hash(id), %[1]d)) AS keys))
		SORT BY key, if(key < 0, text, '')`, d.Partitions, rows, jobKind, job, d.Buckets))
}

// rowsOf gives the rows of some kinds in some tables.
func rowsOf(kinds []kind, tables ...string) string {
	var names, parts []string
	for _, k := range kinds {
		names = append(names, quote(string(k)))
	}
	for _, table := range tables {
		parts = append(parts, "SELECT kind, key, string(text) AS text FROM "+table+" WHERE kind IN ("+strings.Join(names, ", ")+")")
	}
	return strings.Join(parts, " UNION ALL ")
}

// summaryQuery gives the number of statements, and an import and a fault if there are any, each after its kind.
var summaryQuery = fmt.Sprintf(`SELECT concat(kind, ' ', if(kind = '%s', string(sum(key)), min(text))) FROM (%s) GROUP BY kind`,
	countKind, rowsOf([]kind{countKind, importKind, faultKind}, "parsed"))

// faultQuery gives the file, line and message of the first fault. The line counts those of the file's earlier splits.
var faultQuery = fmt.Sprintf(`
	WITH splits AS (SELECT kind, key, int(name[0]) AS input, bigint(name[1]) AS start, name[2] AS file, message FROM (
		SELECT kind, key, split(split_part(text, %[1]s, 1), ' ') AS name, split_part(text, %[1]s, 2) AS message FROM (%[2]s))),
	fault AS (SELECT * FROM splits WHERE kind = '%[3]s' ORDER BY input, file, start LIMIT 1)
	SELECT concat_ws(%[1]s, f.file, f.key + coalesce(sum(s.key), 0), f.message)
	FROM fault AS f LEFT JOIN splits AS s ON s.kind = '%[4]s' AND s.input = f.input AND s.file = f.file AND s.start < f.start
	GROUP BY f.file, f.key, f.message`, quote(cellSeparator), rowsOf([]kind{faultKind, linesKind}, "parsed"), faultKind, linesKind)

// boundsQuery cuts a share of the sampled ends into equal ranges, and gives the first of each but the first.
func boundsQuery(buckets int, share float64) string {
	return fmt.Sprintf(`SELECT min(text) FROM (SELECT text, ntile(%d) OVER (ORDER BY text) AS tile FROM (%s) WHERE key < %d)
		WHERE tile > 1 GROUP BY tile`, buckets, rowsOf([]kind{endKind}, "parsed"), int64(share*endHashes))
}

// neighbourhoodTables returns the names and queries of the tables that hold the neighbourhoods.
func (d *driver) neighbourhoodTables() [][2]string {
	blocks := fmt.Sprintf("SELECT kind, key %% %d AS key, text FROM (%s)", d.Buckets, rowsOf([]kind{parsedKind}, "parsed"))
	return [][2]string{
		{"gathered", d.shuffle(gatherStep, "plan", d.shuffle(routeStep, "plan", blocks))},
		{"near", d.shuffle(answerStep, "plan", rowsOf([]kind{ownKind, requestKind}, "gathered"))},
		{"far", d.shuffle(answerStep, "plan", rowsOf([]kind{ownKind}, "gathered")+" UNION ALL "+rowsOf([]kind{requestKind}, "near"))},
	}
}

var neighbourhoods = "(" + rowsOf([]kind{ownKind, replyKind}, "gathered", "near", "far") + ")"

// sampleQuery gives the blocks of some buckets, each after its key.
func sampleQuery(first, last int) string {
	return fmt.Sprintf("SELECT concat(key, ' ', text) FROM %s WHERE key BETWEEN %d AND %d", neighbourhoods, first, last)
}

func (d *driver) proposalsQuery() string {
	return d.shuffle(scoreStep, "model", "SELECT * FROM "+neighbourhoods+" WHERE key >= 0")
}

// results has the cells of the proposals, of which the first three are the individual, the class and the confidence.
var results = "(SELECT cells, double(cells[2]) AS certainty FROM (SELECT split(string(text), " + quote(cellSeparator) + ", -1) AS cells FROM proposals))"

const resultOrder = " ORDER BY certainty DESC, cells"

func tsvQuery(names []string) string {
	return fmt.Sprintf(`SELECT array_join(cells, '\t') FROM (SELECT * FROM %s UNION ALL SELECT array(%s), 2)`, results, quote(strings.Join(names, "\t"))) + resultOrder
}

func parquetQuery(names []string) string {
	list := make([]string, len(names))
	for i, name := range names {
		list[i] = fmt.Sprintf("cells[%d] AS %s", i, name)
	}
	list[2] = "certainty AS " + names[2]
	return "SELECT " + strings.Join(list, ", ") + " FROM " + results + resultOrder
}
