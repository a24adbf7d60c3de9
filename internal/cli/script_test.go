package cli

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"github.com/ontokern/ontokern/internal/testenv"
)

func TestMain(m *testing.M) {
	testscript.Main(m, map[string]func(){
		"ontokern": func() { os.Exit(Main()) },
		"frame":    func() { os.Exit(execute([]*command{probeCommand()})) },
	})
}

// TestScripts runs testdata/script/*.txtar. A script finds the project's cases in $CASES and its
// examples in $EXAMPLES, and "status N PROGRAM ARG..." is exec with a required exit status.
func TestScripts(t *testing.T) {
	root := testenv.Root(t)
	testscript.Run(t, testscript.Params{
		Dir:           filepath.Join("testdata", "script"),
		UpdateScripts: os.Getenv("UPDATE_SCRIPTS") != "",
		Setup: func(env *testscript.Env) error {
			env.Setenv("CASES", filepath.Join(root, "testdata", "cases"))
			env.Setenv("EXAMPLES", filepath.Join(root, "examples"))
			return nil
		},
		Cmds: map[string]func(*testscript.TestScript, bool, []string){"status": wantStatus},
	})
}
