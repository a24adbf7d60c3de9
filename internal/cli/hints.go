package cli

import (
	"errors"

	"github.com/ontokern/ontokern"
)

// hints name the flags that lead out of an error, which the library knows nothing of.
var hints = []struct {
	cause error
	text  string
}{
	{ontokern.ErrMissingImport, "Give its file as another FILE or in a --catalog, or use --skip-missing-imports or --fetch-imports"},
	{ontokern.ErrBadLine, "With --skip-bad-lines the other lines are read"},
	{ontokern.ErrUnknownName, "With --skip-unknown such names are left out"},
	{ontokern.ErrUnchecked, "To accept that, add --allow-unused"},
	{ontokern.ErrEmptyCommittee, "With `--committee auto` it is built from the links and values"},
	{ontokern.ErrCredentials, "Set ONTOKERN_ENDPOINT_USER and ONTOKERN_ENDPOINT_PASSWORD, or ONTOKERN_ENDPOINT_TOKEN"},
	{ontokern.ErrCatalog, "Give it with --catalog"},
}

func withHint(err error) string {
	for _, hint := range hints {
		if errors.Is(err, hint.cause) {
			return err.Error() + ". " + hint.text
		}
	}
	return err.Error()
}
