package spark

import (
	"cmp"
	"context"
	"fmt"
	"net/url"
	"strconv"
	"strings"
)

// read parses the inputs into the table "parsed", and counts their statements.
func (d *driver) read(ctx context.Context) (int, error) {
	var parts []string
	for i, path := range d.Inputs {
		view, format, line := fmt.Sprintf("input%d", i), "text", "value"
		if isParquet(path) {
			format, line = "parquet", parquetLine()
		}
		frame, err := d.Read().Format(format).Load(path)
		if err != nil {
			return 0, err
		}
		if frame, err = frame.SelectExpr(ctx, "*", "_metadata"); err != nil {
			return 0, err
		}
		if err := frame.CreateTempView(ctx, view, true, false); err != nil {
			return 0, err
		}
		parts = append(parts, linesQuery(i, line, view))
	}
	if err := d.cache(ctx, "parsed", d.parseQuery(strings.Join(parts, " UNION ALL ")), mostlyLines); err != nil {
		return 0, err
	}
	rows, err := d.texts(ctx, summaryQuery)
	if err != nil {
		return 0, err
	}
	found := map[kind]string{}
	for _, row := range rows {
		k, text, _ := strings.Cut(row, " ")
		found[kind(k)] = text
	}
	if found[faultKind] != "" {
		return 0, d.firstFault(ctx)
	} else if found[importKind] != "" {
		d.Notice("imports, such as " + found[importKind] + ", are not followed; give them as inputs")
	}
	return strconv.Atoi(cmp.Or(found[countKind], "0"))
}

// firstFault returns the first bad line as an error.
func (d *driver) firstFault(ctx context.Context) error {
	rows, err := d.texts(ctx, faultQuery)
	if err != nil {
		return err
	}
	cells := strings.SplitN(strings.Join(rows, ""), cellSeparator, 3)
	if len(cells) < 3 {
		return errDamaged
	}
	file, _ := url.PathUnescape(cells[0]) // Spark has escaped it
	if local, ok := strings.CutPrefix(file, "file:/"); ok {
		file = "/" + strings.TrimLeft(local, "/")
	}
	return fmt.Errorf("%s:%s: %s", cmp.Or(file, cells[0]), cells[1], cells[2])
}
