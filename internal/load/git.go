package load

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

	"github.com/ontokern/ontokern/internal/endpoint"
	"github.com/ontokern/ontokern/internal/owl"
	"github.com/ontokern/ontokern/internal/source"
)

// Revision reads a file as a git revision has it, with that revision's catalogs and imports. The path is one of the
// working copy, which is not touched. Messages call each file "revision:path".
func Revision(ctx context.Context, revision, path string, options Options) (*owl.Ontology, error) {
	copied, err := os.MkdirTemp("", "ontokern-revision-")
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(copied)
	copied, options.Store = realPath(copied), endpoint.Store{}
	folder := filepath.Dir(path)
	for !isFolder(folder) && folder != filepath.Dir(folder) { // the revision may have one that is gone by now
		folder = filepath.Dir(folder)
	}
	git := func(arguments ...string) (string, error) {
		command := exec.CommandContext(ctx, "git", append([]string{"--literal-pathspecs", "-C", folder}, arguments...)...)
		command.Env = append(os.Environ(), "GIT_INDEX_FILE="+filepath.Join(copied, ".git", "index"))
		out, err := command.Output()
		if failed, ok := errors.AsType[*exec.ExitError](err); ok {
			err = errors.New(strings.TrimSpace(string(failed.Stderr)))
		}
		if err != nil {
			return "", fmt.Errorf("%s:%s is no file, and git cannot read it: %w", revision, path, err)
		}
		return strings.TrimSuffix(string(out), "\n"), nil
	}
	top, err := git("rev-parse", "--show-toplevel")
	if err != nil {
		return nil, err
	}
	tree, err := git("rev-parse", "--verify", "--end-of-options", revision+"^{tree}")
	if err != nil {
		return nil, err
	}
	below, _ := filepath.Rel(folder, path) // folder is a part of path
	within, err := filepath.Rel(realPath(top), filepath.Join(realPath(folder), below))
	if err == nil {
		err = os.Mkdir(filepath.Join(copied, ".git"), 0o700) // it marks how far imports may reach
	}
	if err != nil {
		return nil, err
	}
	folder, options.Catalogs = top, slices.Clone(options.Catalogs)
	for i, catalog := range options.Catalogs {
		if own, err := filepath.Rel(realPath(top), realPath(catalog)); err == nil && filepath.IsLocal(own) {
			options.Catalogs[i] = filepath.Join(copied, own)
		}
	}
	rename := strings.NewReplacer(copied+string(filepath.Separator), revision+":").Replace
	var o *owl.Ontology
	// A repository holds large releases too, so the rest is copied only if the file's own folder is not enough.
	for _, part := range []string{filepath.Dir(within), "."} {
		if _, err := git("--work-tree", copied, "restore", "--source", tree, "--staged", "--worktree", "--", part); err != nil {
			return nil, err
		}
		if o, err = Files(ctx, []string{filepath.Join(copied, within)}, options); err == nil && len(o.Warnings) == 0 || part == "." {
			break
		}
	}
	if fault, ok := errors.AsType[*source.Error](err); ok {
		return nil, &source.Error{File: rename(fault.File), Line: fault.Line, Column: fault.Column, Cause: renamed{fault.Cause, rename}}
	} else if err != nil {
		return nil, renamed{err, rename}
	}
	for i := range o.Documents {
		o.Documents[i].Path = rename(o.Documents[i].Path)
	}
	for i := range o.Warnings {
		o.Warnings[i] = rename(o.Warnings[i])
	}
	return o, nil
}

func isFolder(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.IsDir()
}

// renamed is an error whose message calls files by other names.
type renamed struct {
	error
	rename func(string) string
}

func (r renamed) Error() string { return r.rename(r.error.Error()) }
func (r renamed) Unwrap() error { return r.error }
