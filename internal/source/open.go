package source

import (
	"bufio"
	"bytes"
	"compress/bzip2"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"

	"github.com/klauspost/compress/gzip"
	"github.com/klauspost/compress/zstd"
	"golang.org/x/text/encoding/htmlindex"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/ontokern/ontokern/internal/lazy"
)

// Stdin is the path that stands for standard input.
const Stdin = "-"

// File is an opened input. It reads as text: unpacked, without a byte order mark, and turned into
// UTF-8 if such a mark or an XML declaration names another encoding. Its errors are *Error.
type File struct {
	// Name is what messages call the file.
	Name    string
	text    io.Reader
	closers []io.Closer
}

// Open opens a file, or standard input for "-". The content, not the name, tells gzip, bzip2, zstd and zip.
func Open(path string) (*File, error) {
	if path == Stdin {
		return FromReader("standard input", os.Stdin)
	}
	raw, err := os.Open(path)
	if err != nil {
		return nil, fault(path, err)
	}
	f, err := FromReader(path, raw)
	if err != nil {
		raw.Close()
		return nil, err
	}
	f.closers = append(f.closers, raw)
	return f, nil
}

// FromReader is Open for bytes from elsewhere. Closing the result leaves r open.
func FromReader(name string, r io.Reader) (*File, error) {
	f := &File{Name: name}
	unpacked, err := f.unpack(r, true)
	if err == nil {
		f.text, err = decode(unpacked)
	}
	if err != nil {
		f.Close()
		return nil, fault(name, err)
	}
	return f, nil
}

func (f *File) Read(p []byte) (int, error) {
	n, err := f.text.Read(p)
	if err != nil && err != io.EOF {
		return n, fault(f.Name, err)
	}
	return n, err
}

// Close releases the file and its decompressor.
func (f *File) Close() error {
	var err error
	for _, c := range f.closers {
		err = errors.Join(err, c.Close())
	}
	return err
}

func fault(name string, err error) error {
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		err = pathErr.Err
	}
	if errors.Is(err, io.ErrUnexpectedEOF) {
		err = errors.New("the file is cut off")
	}
	return &Error{File: name, Cause: err}
}

// peek returns up to n bytes without consuming them.
func peek(r *bufio.Reader, n int) ([]byte, error) {
	head, err := r.Peek(n)
	if errors.Is(err, io.EOF) {
		return head, nil
	}
	return head, err
}

// unpack undoes one compression, and in an outermost zip archive that of its member too.
func (f *File) unpack(r io.Reader, outermost bool) (*bufio.Reader, error) {
	packed := &counter{r: r}
	in := bufio.NewReader(packed)
	magic, err := peek(in, 4)
	if err != nil {
		return nil, err
	}
	var out io.Reader
	switch {
	case bytes.HasPrefix(magic, []byte{0x1f, 0x8b}):
		if out, err = gzip.NewReader(bufio.NewReaderSize(in, 64<<10)); err != nil {
			return nil, err
		}
	case len(magic) == 4 && string(magic[:3]) == "BZh" && '1' <= magic[3] && magic[3] <= '9':
		out = bzip2.NewReader(in)
	case string(magic) == "\x28\xb5\x2f\xfd", string(magic) == "\x50\x2a\x4d\x18": // a frame, or pzstd's skippable one
		z, err := zstd.NewReader(in, zstd.WithDecoderConcurrency(1), zstd.WithDecoderMaxWindow(MaxWindow))
		if err != nil {
			return nil, err
		}
		f.closers = append(f.closers, z.IOReadCloser())
		out = z
	case string(magic) == "PK\x03\x04" && outermost:
		member, size, err := onlyMember(r, in)
		if err != nil {
			return nil, err
		}
		f.closers = append(f.closers, member)
		packed = &counter{n: size}
		if out, err = f.unpack(member, false); err != nil {
			return nil, err
		}
	case string(magic) == "PK\x03\x04":
		return nil, errors.New("this zip archive holds another one: unpack it")
	case string(magic) == "\xfd7zX":
		return nil, errors.New("xz is not read: unpack the file, or use gzip, bzip2 or zstd")
	default:
		return in, nil
	}
	return bufio.NewReader(&ratioGuard{unpacked: counter{r: out}, packed: packed}), nil
}

type counter struct {
	r io.Reader
	n int64
}

func (c *counter) Read(p []byte) (int, error) {
	n, err := c.r.Read(p)
	c.n += int64(n)
	return n, err
}

type ratioGuard struct {
	unpacked counter
	packed   *counter
}

func (g *ratioGuard) Read(p []byte) (int, error) {
	if g.unpacked.n > FreeUnpacked && g.unpacked.n > MaxRatio*g.packed.n {
		return 0, fmt.Errorf("it unpacks to over %d times its size, which is the limit; if that is right, unpack it first", MaxRatio)
	}
	return g.unpacked.Read(p)
}

var xmlEncoding = lazy.Regexp(`^\s*<\?xml\s[^>]*?encoding\s*=\s*["']([^"']+)["']`)

func decode(in *bufio.Reader) (io.Reader, error) {
	const tarMark = 257 // its offset
	head, err := peek(in, tarMark+6)
	if err != nil {
		return nil, err
	}
	switch {
	case bytes.HasPrefix(head[min(tarMark, len(head)):], []byte("ustar")) && bytes.IndexByte(head, 0) >= 0:
		return nil, errors.New("this is a tar archive: unpack it")
	case bytes.HasPrefix(head, []byte("\xef\xbb\xbf")):
		// A decoder would replace invalid bytes, which must be reported instead.
		_, err := in.Discard(3)
		return in, err
	case bytes.HasPrefix(head, []byte("\xff\xfe")), bytes.HasPrefix(head, []byte("\xfe\xff")):
		return transform.NewReader(in, unicode.BOMOverride(transform.Nop)), nil
	}
	declared := xmlEncoding().FindSubmatch(head)
	if declared == nil {
		return in, nil
	}
	encoding, err := htmlindex.Get(string(declared[1]))
	if err != nil {
		return nil, fmt.Errorf("unknown encoding %q", declared[1])
	}
	// A declaration that could be read byte by byte is not in UTF-16, whatever it says.
	if name, _ := htmlindex.Name(encoding); name == "utf-8" || name == "utf-16le" || name == "utf-16be" {
		return in, nil
	}
	return encoding.NewDecoder().Reader(in), nil
}
