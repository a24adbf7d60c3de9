package decision

import (
	"errors"
	"os"
	"slices"
	"strings"
	"syscall"
	"testing"
)

// A limit on the size of files fails a write part of the way, as a full disk does.
func TestAFullDiskLosesNothing(t *testing.T) {
	const room = 1 << 20 // for the files that the test runner writes meanwhile
	path := fileWith(t, written()+"#"+strings.Repeat(".", room-len(written())-300)+"\n")
	f := must(Create(path))
	var before syscall.Rlimit
	if err := errors.Join(add(f, typed("a")), syscall.Getrlimit(syscall.RLIMIT_FSIZE, &before)); err != nil {
		t.Fatal(err)
	}
	text := must(os.ReadFile(path))
	if err := syscall.Setrlimit(syscall.RLIMIT_FSIZE, &syscall.Rlimit{Cur: room, Max: before.Max}); err != nil {
		t.Fatal(err)
	}
	failure := add(f, slices.Repeat([]Decision{typed("b")}, 10)...)
	if err := syscall.Setrlimit(syscall.RLIMIT_FSIZE, &before); err != nil {
		t.Fatal(err)
	}
	if !errors.Is(failure, ErrNotSaved) || len(f.History) != 1 || !slices.Equal(must(os.ReadFile(path)), text) {
		t.Fatalf("got %v with %d rows, want ErrNotSaved and the file as it was", failure, len(f.History))
	}
	if err := add(f, typed("c")); err != nil {
		t.Fatal(err)
	}
	wantHistory(t, path, typed("a"), typed("c"))
}
