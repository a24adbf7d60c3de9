package cli

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/ontokern/ontokern/internal/testenv"
)

func pages(t *testing.T) (all []string) {
	for _, pattern := range []string{"*.md", "docs/*.md", "docs/*/*.md"} {
		all = append(all, testenv.Glob(t, testenv.Root(t), pattern)...)
	}
	return all
}

var (
	shownCommand = regexp.MustCompile(`^(\$ )?(?:ontokern|go run \./cmd/ontokern) ([a-z].*?)(?: +# .*)?$`)
	shellWord    = regexp.MustCompile(`"[^"]*"|'[^']*'|\S+`)
	markdownLink = regexp.MustCompile(`\]\(([^):#]+)[)#]`)
)

// TestDocs runs the commands in the manual's code blocks, a page at a time in one folder. The lines
// after "$ ontokern" are its output, up to one of "…"; UPDATE_SCRIPTS=1 rewrites them. A command on
// files that the project does not have is only checked for its flags.
func TestDocs(t *testing.T) {
	for _, page := range pages(t) {
		t.Run(filepath.Base(page), func(t *testing.T) {
			t.Parallel()
			text, err := os.ReadFile(page)
			folder := t.TempDir()
			if err != nil || os.CopyFS(filepath.Join(folder, "examples"), os.DirFS(filepath.Join(testenv.Root(t), "examples"))) != nil {
				t.Fatal("cannot read the page or the examples: ", err)
			}
			if strings.Contains(string(text), "$ ontokern diff HEAD") {
				git := testenv.Peer(t, "git")
				for _, line := range []string{"init -q", "add .", "-c user.name=test -c user.email=test@example.org -c commit.gpgsign=false commit -qm examples"} {
					if out, err := exec.CommandContext(t.Context(), git, append([]string{"-C", folder}, strings.Fields(line)...)...).CombinedOutput(); err != nil {
						t.Fatalf("git %s: %v\n%s", line, err, out)
					}
				}
			}
			for _, link := range markdownLink.FindAllStringSubmatch(string(text), -1) {
				if _, err := os.Stat(filepath.Join(filepath.Dir(page), link[1])); err != nil {
					t.Errorf("broken link to %s", link[1])
				}
			}
			if fresh := replay(t, folder, strings.Split(string(text), "\n")); fresh != string(text) && os.Getenv("UPDATE_SCRIPTS") != "" {
				_ = os.WriteFile(page, []byte(fresh), 0o600)
			}
		})
	}
}

// replay returns the page with the output that its commands give now.
func replay(t *testing.T, folder string, lines []string) string {
	fenced := false
	for at := 0; at < len(lines); at++ { // the number of lines changes on the way
		fenced = fenced != strings.HasPrefix(lines[at], "```")
		shown := shownCommand.FindStringSubmatch(lines[at])
		if !fenced || shown == nil {
			continue
		}
		got := runShown(t, folder, shown[2])
		size := slices.IndexFunc(lines[at+1:], func(l string) bool { return strings.HasPrefix(l, "$ ") || l == "```" })
		want := lines[at+1:][:max(0, size)]
		if shown[1] == "" || len(want) == 0 {
			continue
		}
		if want[size-1] == "…" {
			got = append(got[:min(len(got), size-1)], "…")
		}
		if !slices.Equal(got, want) {
			t.Errorf("%s\nprints\n%s\nand the page has\n%s", lines[at], strings.Join(got, "\n"), strings.Join(want, "\n"))
			lines = slices.Replace(lines, at+1, at+1+size, got...)
		}
	}
	return strings.Join(lines, "\n")
}

// runShown returns what a terminal would show, without its limits on width and rows.
func runShown(t *testing.T, folder, line string) []string {
	arguments := shellWord.FindAllString(line, -1)
	for n, word := range arguments {
		if word[0] == '"' || word[0] == '\'' {
			arguments[n] = word[1 : len(word)-1]
		}
	}
	all := commands()
	bound, rest, err := newRoot(new(run), all, arguments).Find(arguments)
	if err == nil {
		err = bound.ParseFlags(rest)
	}
	if err != nil {
		t.Errorf("%s: %v", line, err)
		return nil
	}
	if files := bound.Flags().Args(); len(files) == 0 || !strings.HasPrefix(files[0], "examples/") && files[0] != "HEAD" || bound.Name() == "serve" {
		return nil
	}
	c := all[slices.IndexFunc(all, func(c *command) bool { return c.use == bound.Use })]
	if flags := bound.Flags(); slices.Contains(c.formats, formatTable) && !flags.Changed("format") && (c.ownsOutput || !flags.Changed("output")) {
		arguments = append(arguments, "--format", "table")
	}
	var stdout, stderr strings.Builder
	process := exec.CommandContext(t.Context(), "ontokern", arguments...)
	process.Dir, process.Stdout, process.Stderr = folder, &stdout, &stderr
	if err := process.Run(); err != nil && (process.ProcessState.ExitCode() != statusCheckFailed || bound.Name() != "check") {
		t.Errorf("%s: %v\n%s", line, err, &stderr)
	}
	return strings.Split(strings.TrimSuffix(stdout.String()+stderr.String(), "\n"), "\n")
}
