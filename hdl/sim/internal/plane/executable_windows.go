//go:build amd64 && !purego

package plane

import "golang.org/x/sys/windows"

// executable copies code to pages that can run, and are no longer writable.
func executable(code []byte) (entry uintptr, release func(), err error) {
	size := uintptr(len(code))
	pages, err := windows.VirtualAlloc(0, size, windows.MEM_COMMIT|windows.MEM_RESERVE, windows.PAGE_READWRITE)
	if err != nil {
		return 0, nil, err
	}
	release = func() { _ = windows.VirtualFree(pages, 0, windows.MEM_RELEASE) }
	var before uint32
	if err = windows.WriteProcessMemory(windows.CurrentProcess(), pages, &code[0], size, nil); err == nil {
		err = windows.VirtualProtect(pages, size, windows.PAGE_EXECUTE_READ, &before)
	}
	if err != nil {
		release()
		return 0, nil, err
	}
	return pages, release, nil
}
