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
// examples in $EXAMPLES, and "status N PROGRAM ARG..." is exec with a required exit status. "append FILE LINE" adds
// a line. No other program is on a script's PATH until "needs PROGRAM" asks for it as a peer.
func TestScripts(t *testing.T) {
	root := testenv.Root(t)
	testscript.Run(t, testscript.Params{
		Dir:           filepath.Join("testdata", "script"),
		UpdateScripts: os.Getenv("UPDATE_SCRIPTS") != "",
		Setup: func(env *testscript.Env) error {
			env.Setenv("PATH", filepath.SplitList(env.Getenv("PATH"))[0]) // the programs of TestMain
			env.Values[testKey{}] = env.T()
			env.Setenv("CASES", filepath.Join(root, "testdata", "cases"))
			env.Setenv("EXAMPLES", filepath.Join(root, "examples"))
			return nil
		},
		Cmds: map[string]func(*testscript.TestScript, bool, []string){"status": wantStatus, "append": appendLine, "needs": needPeer},
	})
}

type testKey struct{}

func needPeer(ts *testscript.TestScript, _ bool, arguments []string) {
	path := testenv.Peer(ts.Value(testKey{}).(testing.TB), arguments[0])
	ts.Setenv("PATH", ts.Getenv("PATH")+string(filepath.ListSeparator)+filepath.Dir(path))
}

func appendLine(ts *testscript.TestScript, _ bool, arguments []string) {
	ts.Check(os.WriteFile(ts.MkAbs(arguments[0]), []byte(ts.ReadFile(arguments[0])+arguments[1]+"\n"), 0o600))
}
