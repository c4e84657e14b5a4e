//go:build amd64 && unix && !purego

package plane

import (
	"unsafe"

	"golang.org/x/sys/unix"
)

// executable copies code to pages that can run, and are no longer writable.
func executable(code []byte) (entry uintptr, release func(), err error) {
	pages, err := unix.Mmap(-1, 0, len(code), unix.PROT_READ|unix.PROT_WRITE, unix.MAP_ANON|unix.MAP_PRIVATE)
	if err != nil {
		return 0, nil, err
	}
	release = func() { _ = unix.Munmap(pages) }
	copy(pages, code)
	if err := unix.Mprotect(pages, unix.PROT_READ|unix.PROT_EXEC); err != nil {
		release()
		return 0, nil, err
	}
	return uintptr(unsafe.Pointer(&pages[0])), release, nil
}
