package main

import (
	"bufio"
	"crypto/rand"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"sync"
)

// unfinished holds the temporary files of outputs that are still being written.
var unfinished sync.Map

func discardOutputs() {
	for name := range unfinished.Range {
		os.Remove(name.(string))
	}
}

// write makes a file, which appears whole or not at all. It is opened before
// fill runs, so that a bad path costs no work. The path "-" is standard
// output, which then carries nothing else, and for an empty path fill gets nil.
func (c *call) write(path string, fill func(io.Writer) error) error {
	switch path {
	case "":
		return fill(nil)
	case "-":
		if c.JSON || c.stdout == io.Discard {
			return errors.New("two results would share standard output; give one of them a file, as in --svg picture.svg")
		}
		stdout := c.stdout
		c.stdout = io.Discard
		return buffered(stdout, fill)
	}
	if real, err := filepath.EvalSymlinks(path); err == nil {
		path = real
	}
	old, err := os.Stat(path)
	if err == nil && !old.Mode().IsRegular() { // a device or a pipe
		return fillFile(path, path, os.O_WRONLY, fill)
	}
	for _, input := range c.inputs {
		if in, err := os.Stat(input); err == nil && os.SameFile(in, old) {
			return fmt.Errorf("%s is an input of this command; write to another file", path)
		}
	}
	if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
		return cannotWrite(path, err)
	}
	temporary := filepath.Join(filepath.Dir(path), ".weft-"+rand.Text())
	unfinished.Store(temporary, true)
	if err := fillFile(path, temporary, os.O_WRONLY|os.O_CREATE|os.O_EXCL, fill); err != nil {
		return err
	}
	return cannotWrite(path, os.Rename(temporary, path))
}

func fillFile(path, actual string, mode int, fill func(io.Writer) error) error {
	file, err := os.OpenFile(actual, mode, 0o666)
	if err != nil {
		return cannotWrite(path, err)
	}
	defer file.Close()
	err = buffered(file, fill)
	if err == nil {
		err = file.Close()
	}
	if cause, ok := errors.AsType[*fs.PathError](err); ok && cause.Path == actual {
		return cannotWrite(path, err)
	}
	return err
}

func buffered(w io.Writer, fill func(io.Writer) error) error {
	buffer := bufio.NewWriterSize(w, 1<<16)
	if err := fill(buffer); err != nil {
		return err
	}
	return buffer.Flush()
}

// cannotWrite names the file that the user asked for, not the temporary one.
func cannotWrite(path string, err error) error {
	if err == nil {
		return nil
	}
	return fmt.Errorf("cannot write %s: %w", path, errors.Unwrap(err))
}
