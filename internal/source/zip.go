package source

import (
	"archive/zip"
	"bytes"
	"errors"
	"fmt"
	"io"
	"os"
	"path"
	"slices"
	"strings"

	"github.com/ontokern/ontokern/internal/lazy"
	"github.com/ontokern/ontokern/internal/slice"
)

var (
	// systemFile matches folders, and what an operating system adds to an archive.
	systemFile = lazy.Regexp(`/$|(^|/)(__MACOSX/|\.[^./])|Thumbs\.db$`)
	// paperwork matches what is handed out beside an ontology.
	paperwork = lazy.Regexp(`(?i)^(readme|licen[cs]e|copying|notice|change|catalog)|\.(md|pdf|html?|png|jpe?g)$`)
)

// onlyMember opens the one file of a zip archive, and returns the archive's size. Buffered reads the same bytes as raw.
func onlyMember(raw, buffered io.Reader) (io.ReadCloser, int64, error) {
	at, size, err := randomAccess(raw, buffered)
	if err != nil {
		return nil, 0, err
	}
	archive, err := zip.NewReader(at, size)
	if err != nil && !errors.Is(err, zip.ErrInsecurePath) { // no name is used as a path
		return nil, 0, errors.New("this zip archive is damaged or cut off")
	}
	if slices.ContainsFunc(archive.File, func(f *zip.File) bool { return f.Name == "[Content_Types].xml" || f.Name == "mimetype" }) {
		return nil, 0, errors.New("this is a spreadsheet or another office document: save it as CSV UTF-8")
	}
	members := slices.DeleteFunc(archive.File, func(f *zip.File) bool { return systemFile().MatchString(f.Name) })
	if len(members) > 1 {
		members = slices.DeleteFunc(members, func(f *zip.File) bool { return paperwork().MatchString(path.Base(f.Name)) })
	}
	if len(members) != 1 {
		names := slice.Map(members, func(f *zip.File) string { return Excerpt(f.Name) })
		return nil, 0, fmt.Errorf("this zip archive holds %d files to read, not one: unpack it, and name the ones that you need. %s",
			len(members), strings.Join(names[:min(5, len(names))], ", "))
	}
	const encrypted = 1 // bit 0 of the flags
	if members[0].Flags&encrypted != 0 {
		return nil, 0, errors.New("this zip archive has a password: unpack it")
	}
	member, err := members[0].Open()
	return member, size, err
}

// randomAccess holds a stream in memory, since the index of an archive is at its end.
func randomAccess(raw, buffered io.Reader) (io.ReaderAt, int64, error) {
	if file, ok := raw.(*os.File); ok {
		if info, err := file.Stat(); err == nil && info.Mode().IsRegular() {
			return file, info.Size(), nil
		}
	}
	whole, err := io.ReadAll(io.LimitReader(buffered, MaxText+1))
	if len(whole) > MaxText {
		err = fmt.Errorf("a zip archive from a pipe is limited to %d GiB", MaxText>>30)
	}
	return bytes.NewReader(whole), int64(len(whole)), err
}
