package decision

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/rogpeppe/go-internal/lockedfile"
	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"
)

// ErrNotSaved is wrapped by the error of a file that could not be written. The file is then as it was.
var ErrNotSaved = errors.New("nothing was saved")

// A File is a decisions file as it was last seen. It serves one goroutine at a time.
type File struct {
	Path string
	// History holds every row, oldest first.
	History []Decision
	// Revision changes whenever History does.
	Revision int

	raw      []byte
	contents *contents
	encoding encoding.Encoding
	info     fs.FileInfo
}

// Read reads a file that must exist.
func Read(path string) (*File, error) {
	f := &File{Path: path}
	return f, f.read()
}

// Create opens a file for decisions, and starts it if there is none. It fails unless the file can be written.
func Create(path string) (*File, error) {
	if info, err := os.Stat(path); err == nil && !info.Mode().IsRegular() {
		return nil, fmt.Errorf("cannot keep decisions in %s: it is no regular file", path)
	}
	f := &File{Path: path}
	return f, f.Append(func() ([]Decision, error) { return nil, nil })
}

// Refresh takes in what others have done to the file. One that is gone is remembered, and written again by Append.
func (f *File) Refresh() error {
	info, err := os.Stat(f.Path)
	if errors.Is(err, fs.ErrNotExist) || err == nil && os.SameFile(info, f.info) && info.Size() == f.info.Size() && info.ModTime().Equal(f.info.ModTime()) {
		return nil
	}
	return f.read()
}

func (f *File) read() error {
	file, err := lockedfile.Open(f.Path)
	if err != nil {
		return err
	}
	defer file.Close()
	_, err = f.load(file)
	return err
}

// byteOrderMarks tell how a spreadsheet saved the file, so that further rows are written in the same way.
var byteOrderMarks = map[string]encoding.Encoding{
	"\xff\xfe": unicode.UTF16(unicode.LittleEndian, unicode.UseBOM), "\xfe\xff": unicode.UTF16(unicode.BigEndian, unicode.UseBOM),
	"\xef\xbb": unicode.UTF8BOM,
}

// load reports whether the file holds anything. An empty one is taken for one that is gone.
func (f *File) load(file *lockedfile.File) (started bool, err error) {
	raw, err := io.ReadAll(file)
	if err != nil {
		return false, err
	}
	if started = true; f.contents == nil || !bytes.Equal(raw, f.raw) {
		coding := cmp.Or(byteOrderMarks[string(raw[:min(2, len(raw))])], encoding.Nop)
		text, _ := coding.NewDecoder().Bytes(raw)
		read, err := parse(f.Path, string(text))
		if err != nil {
			return false, err
		}
		if started = read.text != ""; started || f.contents == nil {
			f.raw, f.contents, f.encoding, f.History = raw, read, coding, read.history
			f.Revision++
		}
	}
	f.info, err = file.Stat()
	return started && f.contents.text != "", err
}

func (f *File) encode(text string) []byte {
	raw, _ := f.encoding.NewEncoder().Bytes([]byte(text))
	return raw
}

// Append adds the rows that choose returns, and comes back once they are on disk. While choose runs, the file is
// locked and History is up to date.
func (f *File) Append(choose func() ([]Decision, error)) error {
	for {
		if replaced, err := f.tryAppend(choose); !replaced {
			return err
		}
	}
}

// tryAppend reports whether a program that takes no lock, such as git, put another file in its place meanwhile.
func (f *File) tryAppend(choose func() ([]Decision, error)) (replaced bool, err error) {
	file, err := lockedfile.OpenFile(f.Path, os.O_RDWR|os.O_CREATE, 0o666)
	if err != nil {
		return false, f.notSaved(err)
	}
	defer file.Close()
	started, err := f.load(file)
	if err != nil {
		return false, err
	}
	rows, err := choose()
	if err != nil {
		return false, err
	}
	if now, err := os.Stat(f.Path); err != nil || !os.SameFile(now, f.info) || now.Size() != f.info.Size() {
		return true, err
	}
	if started && len(rows) == 0 {
		return false, nil
	}
	next := f.contents.with(rows)
	whole, raw := 0, f.encode(next.text)
	if started {
		whole = len(f.encode(f.contents.text))
	}
	if err := writeTail(file.File, raw, whole); err != nil {
		return false, f.notSaved(err)
	}
	f.raw, f.contents, f.History = raw, next, next.history
	f.Revision++
	if info, err := file.Stat(); err == nil {
		f.info = info
	}
	return false, nil
}

// writeTail makes a file hold text, whose first bytes it has already. If that fails, it holds just those.
func writeTail(file *os.File, text []byte, from int) error {
	err := file.Truncate(int64(from))
	if err == nil {
		_, err = file.WriteAt(text[from:], int64(from))
	}
	if err == nil {
		err = file.Sync()
	}
	if err != nil {
		_ = file.Truncate(int64(from))
		return err
	}
	if from == 0 { // a new name lasts once its folder is synced, which not every system can do
		if folder, err := os.Open(filepath.Dir(file.Name())); err == nil {
			_ = folder.Sync()
			folder.Close()
		}
	}
	return nil
}

func (f *File) notSaved(err error) error {
	if cause, ok := errors.AsType[*fs.PathError](err); ok {
		err = cause.Err
	}
	return fmt.Errorf("cannot write %s, so %w: %w", f.Path, ErrNotSaved, err)
}
