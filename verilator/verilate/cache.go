package verilate

import (
	"context"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"time"

	"github.com/gofrs/flock"
)

// A Cache keeps built files under the hash of all that went into them. Any
// number of processes may share one. Users hold hard links to its entries, so
// evicting an entry never takes it from under a run.
type Cache struct {
	Dir   string
	Limit int64 // bytes, beyond which the entries used longest ago go
}

// DefaultCache returns the cache in WEFT_CACHE, or else in the user's cache
// folder, limited to WEFT_CACHE_MB megabytes, or else to 2,048.
func DefaultCache() (Cache, error) {
	megabytes := 2048
	if text := os.Getenv("WEFT_CACHE_MB"); text != "" {
		n, err := strconv.ParseUint(text, 10, 31)
		if err != nil {
			return Cache{}, fmt.Errorf("WEFT_CACHE_MB is %q: give a whole number of megabytes", text)
		}
		megabytes = int(n)
	}
	dir := os.Getenv("WEFT_CACHE")
	if dir == "" {
		base, err := os.UserCacheDir()
		if err != nil {
			return Cache{}, fmt.Errorf("%w: name a folder for builds in WEFT_CACHE", err)
		}
		dir = filepath.Join(base, "weft")
	}
	dir, err := filepath.Abs(filepath.Join(dir, "verilated"))
	return Cache{dir, int64(megabytes) << 20}, err
}

// The only names that trim removes.
var (
	entryName     = regexp.MustCompile(`^[a-z]+-[0-9a-f]{32}$`)
	workspaceName = regexp.MustCompile(`^work-[0-9]+$`)
)

// abandoned is the age at which a workspace is taken for that of a killed run.
const abandoned = 48 * time.Hour

// Key returns a hash of values that JSON can encode.
func Key(parts ...any) string {
	hash := sha256.New()
	if err := json.NewEncoder(hash).Encode(parts); err != nil {
		panic(err)
	}
	return hex.EncodeToString(hash.Sum(nil)[:16])
}

// Entry returns the path of the file of some kind and key, in a folder that exists.
func (c Cache) Entry(kind, key string) (string, error) {
	return filepath.Join(c.Dir, kind+"-"+key), unwritable(os.MkdirAll(filepath.Join(c.Dir, "locks"), 0o777))
}

func unwritable(err error) error {
	if err == nil {
		return nil
	}
	return fmt.Errorf("build cache: %w; name a writable folder in WEFT_CACHE", err)
}

// workspace makes a private folder on the cache's file system.
func (c Cache) workspace() (dir string, err error) {
	if err = os.MkdirAll(c.Dir, 0o777); err == nil {
		dir, err = os.MkdirTemp(c.Dir, "work-")
	}
	return dir, unwritable(err)
}

// fetch puts the entry of a kind and key at path, in a workspace. If there is
// none, build must write path. Of those who want one entry, only one builds it.
func (c Cache) fetch(ctx context.Context, kind, key, path string, build func() error) error {
	entry, err := c.Entry(kind, key)
	if err != nil {
		return err
	}
	// Locks cannot be removed safely, so keys share a fixed set of them.
	lock := flock.New(filepath.Join(c.Dir, "locks", kind+"-"+key[:2]), flock.SetPermissions(0o666))
	if _, err := lock.TryLockContext(ctx, 50*time.Millisecond); err != nil {
		return err
	}
	defer lock.Close()

	err = os.Link(entry, path)
	if err == nil {
		return os.Chtimes(path, time.Time{}, time.Now())
	}
	if !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	if err := build(); err != nil {
		return err
	}
	if err := os.Link(path, entry); err != nil && !errors.Is(err, fs.ErrExist) {
		return err
	}
	return c.trim()
}

// trim brings the cache within its limit. Other runs may be trimming too, so
// files that vanish meanwhile are no error.
func (c Cache) trim() error {
	listing, err := os.ReadDir(c.Dir)
	var entries []fs.FileInfo
	for _, item := range listing {
		switch info, gone := item.Info(); {
		case gone != nil:
		case entryName.MatchString(info.Name()):
			entries = append(entries, info)
		case workspaceName.MatchString(info.Name()) && time.Since(info.ModTime()) > abandoned:
			err = errors.Join(err, os.RemoveAll(filepath.Join(c.Dir, info.Name())))
		}
	}
	slices.SortFunc(entries, func(a, b fs.FileInfo) int { return b.ModTime().Compare(a.ModTime()) })
	var size int64
	for _, info := range entries {
		if size += info.Size(); size > c.Limit {
			err = errors.Join(err, os.RemoveAll(filepath.Join(c.Dir, info.Name())))
		}
	}
	return err
}
