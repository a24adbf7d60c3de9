package cli

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"math/rand/v2"
	"os"
	"path/filepath"
	"sync"
)

// outputs are the files that a run writes. Each replaces its target only once it is whole, and never one that is read.
type outputs struct {
	mu      sync.Mutex // Ctrl-C discards them from another goroutine
	pending []output
	inputs  []fs.FileInfo
}

type output struct {
	path   string      // as the user gave it
	target string      // what file is renamed to; empty if it is written in place
	old    fs.FileInfo // nil if there is no such file yet
	file   *os.File
}

func (o *outputs) protect(paths []string) error {
	o.mu.Lock()
	defer o.mu.Unlock()
	for _, path := range paths {
		info, err := os.Stat(path)
		if path == "-" {
			info, err = os.Stdin.Stat()
		}
		if err == nil && info.Mode().IsRegular() {
			o.inputs = append(o.inputs, info)
		} else if err == nil && info.IsDir() {
			_ = fs.WalkDir(os.DirFS(path), ".", func(name string, _ fs.DirEntry, _ error) error { // reading the folder reports its faults
				if info, _ := os.Stat(filepath.Join(path, name)); info != nil && info.Mode().IsRegular() {
					o.inputs = append(o.inputs, info)
				}
				return nil
			})
		}
	}
	return o.conflict()
}

func (o *outputs) conflict() error {
	for i, out := range o.pending {
		for _, input := range o.inputs {
			if out.old != nil && os.SameFile(out.old, input) {
				return fmt.Errorf("%s is read by this run; write the output to another file", out.path)
			}
		}
		for _, other := range o.pending[:i] {
			if out.target != "" && out.target == other.target {
				return fmt.Errorf("%s is named for two outputs", out.path)
			}
		}
	}
	return nil
}

func (o *outputs) create(path string) (io.Writer, error) {
	o.mu.Lock()
	defer o.mu.Unlock()
	out, err := openOutput(path)
	if err != nil {
		if cause, ok := errors.AsType[*fs.PathError](err); ok {
			err = cause.Err // the temporary name would only confuse
		}
		return nil, fmt.Errorf("cannot write %s: %w", path, err)
	}
	o.pending = append(o.pending, out)
	return out.file, o.conflict()
}

func openOutput(path string) (out output, err error) {
	out.path = path
	if out.old, err = os.Stat(path); err == nil {
		// Opening without truncating tests the permission, which a rename would ignore.
		if out.file, err = os.OpenFile(path, os.O_WRONLY|os.O_APPEND, 0); err != nil || inPlace(out.old) {
			return out, err
		}
		out.file.Close()
		if path, err = filepath.EvalSymlinks(path); err != nil {
			return out, err
		}
	}
	if out.target, err = filepath.Abs(path); err != nil {
		return out, err
	}
	mode := fs.FileMode(0o666)
	if out.old != nil {
		mode = out.old.Mode().Perm()
	}
	temporary := filepath.Join(filepath.Dir(out.target), fmt.Sprintf(".ontokern-%016x.part", rand.Uint64()))
	if out.file, err = os.OpenFile(temporary, os.O_WRONLY|os.O_CREATE|os.O_EXCL, mode); err == nil && out.old != nil {
		_ = out.file.Chmod(mode) // undoes the umask, where the file system has modes
	}
	return out, err
}

// inPlace reports whether a file cannot be replaced: a device, a pipe, or what the shell opened as standard output.
func inPlace(info fs.FileInfo) bool {
	stdout, err := os.Stdout.Stat()
	return !info.Mode().IsRegular() || (err == nil && os.SameFile(info, stdout))
}

func (o *outputs) commit() error {
	o.mu.Lock()
	defer o.mu.Unlock()
	for ; len(o.pending) > 0; o.pending = o.pending[1:] {
		out := o.pending[0]
		err := out.file.Close()
		if err == nil && out.target != "" {
			err = os.Rename(out.file.Name(), out.target)
		}
		if err != nil {
			return fmt.Errorf("cannot write %s: %w", out.path, err)
		}
	}
	return nil
}

// discard removes what was not committed.
func (o *outputs) discard() {
	o.mu.Lock()
	defer o.mu.Unlock()
	for _, out := range o.pending {
		if out.target != "" {
			out.file.Close()
			os.Remove(out.file.Name())
		}
	}
	o.pending = nil
}
