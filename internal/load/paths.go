package load

import (
	"net/url"
	"os"
	"path/filepath"
	"strings"
)

// FileIRI returns the base IRI of a file.
func FileIRI(path string) string {
	if absolute, err := filepath.Abs(path); err == nil {
		path = absolute
	}
	return (&url.URL{Scheme: "file", Path: "/" + strings.TrimPrefix(filepath.ToSlash(path), "/")}).String()
}

func localPath(iri string) (string, bool) {
	u, err := url.Parse(iri)
	if err != nil || u.Scheme != "file" || u.Host != "" && u.Host != "localhost" {
		return "", false
	}
	path := u.Path + u.Opaque
	if len(path) > 1 && filepath.VolumeName(path[1:]) != "" && !strings.HasPrefix(path, "//") {
		path = path[1:]
	}
	return filepath.FromSlash(path), true
}

// shortPath returns a path relative to the working directory, if it lies within it.
func shortPath(path string) string {
	if dir, err := os.Getwd(); err == nil {
		if relative, err := filepath.Rel(dir, path); err == nil && filepath.IsLocal(relative) {
			return relative
		}
	}
	return path
}

func isFile(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.Mode().IsRegular()
}

// realPath returns where something lies, whatever symbolic links lead to it.
func realPath(path string) string {
	if absolute, err := filepath.Abs(path); err == nil && !filepath.IsAbs(path) {
		path = absolute
	}
	if resolved, err := filepath.EvalSymlinks(path); err == nil {
		return resolved
	}
	return path
}

// liesIn reports whether a file really lies in or below a folder.
func liesIn(path, folder string) bool {
	relative, err := filepath.Rel(realPath(folder), realPath(path))
	return err == nil && filepath.IsLocal(relative)
}

// repository returns the top of the working copy that holds a folder, or else the folder. A home folder that is under
// version control does not count, since all of a user's files are in it.
func repository(folder string) string {
	folder = realPath(folder)
	home, _ := os.UserHomeDir() // may be unknown
	for top := folder; top != filepath.Dir(top) && (home == "" || top != realPath(home)); top = filepath.Dir(top) {
		for _, name := range []string{".git", ".hg", ".svn"} {
			if _, err := os.Lstat(filepath.Join(top, name)); err == nil {
				return top
			}
		}
	}
	return folder
}
