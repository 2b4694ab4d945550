// Package journal keeps a file of JSON lines that several processes append to.
// It knows nothing of what the lines mean.
//
// The file is opened and locked for each use and never held, so a process may
// die at any moment. All that it can leave is part of a last line, which readers
// pass over and the next writer cuts off.
package journal

import (
	"bufio"
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
)

// magic starts the first line of every journal.
const magic = `{"format":"latentopt-journal"`

const (
	maxFile      = 4 << 30
	maxFirstLine = 256 << 20 // it may hold a checkpoint
	maxLine      = 4 << 20
	tailSize     = 256
)

// File is one reader's place in a journal. It is not safe for concurrent use.
type File struct {
	path   string
	take   func(line []byte) error
	offset int64  // bytes taken or written so far
	lines  int    // line ends among them
	tail   []byte // the last of them, by which a replaced file is noticed
}

// New returns the journal at the path, without touching it. Each line that
// others write is passed to take once, in order.
func New(path string, take func(line []byte) error) (*File, error) {
	absolute, err := filepath.Abs(path) // the host may change its folder
	return &File{path: absolute, take: take}, err
}

// Read takes the lines that are new.
func (f *File) Read() error {
	return f.with(os.O_RDONLY, func(*os.File) error { return nil })
}

// Append adds one value as a line, and returns once it is on the disk.
type Append func(value any) error

// Update takes the lines that are new, and then calls change while no one else
// can read or write. It creates the file if nothing was read from it before.
func (f *File) Update(change func(Append) error) error {
	flag := os.O_RDWR
	if f.offset == 0 {
		flag |= os.O_CREATE
	}
	return f.with(flag, func(file *os.File) error {
		return change(func(value any) error { return f.append(file, value) })
	})
}

func (f *File) with(flag int, use func(*os.File) error) error {
	if info, err := os.Stat(f.path); err == nil && !info.Mode().IsRegular() {
		return fmt.Errorf("journal %s is not a plain file", f.path)
	} else if err == nil && info.Size() > maxFile {
		return fmt.Errorf("journal %s is above the limit of %d GiB", f.path, maxFile>>30)
	}
	file, err := os.OpenFile(f.path, flag, 0o666)
	if err != nil {
		return err
	}
	defer file.Close()
	unlock, err := lock(file, flag != os.O_RDONLY)
	if err != nil {
		return &os.PathError{Op: "lock", Path: f.path, Err: err}
	}
	defer unlock()
	if err := f.catchUp(file); err != nil {
		return fmt.Errorf("journal %s: %w", f.path, err)
	}
	return use(file)
}

func (f *File) catchUp(file *os.File) error {
	if err := f.recognize(file); err != nil {
		return err
	}
	reader := bufio.NewReader(io.NewSectionReader(file, f.offset, maxFile))
	for {
		line, err := readLine(reader, f.lineLimit())
		last := errors.Is(err, io.EOF)
		if last && !json.Valid(line) {
			return nil
		}
		if err == nil || last {
			if err = nil; len(bytes.TrimSpace(line)) > 0 {
				err = f.take(line)
			}
		}
		if err != nil {
			// After a power cut, the blocks of the last write that never reached the disk read as zeros.
			if _, more := reader.Peek(1); f.offset > 0 && more != nil && bytes.IndexByte(line, 0) >= 0 {
				return nil
			}
			return fmt.Errorf("line %d: %w", f.lines+1, err)
		}
		f.advance(line)
	}
}

// recognize checks that the file is a journal, and the one that was read before.
func (f *File) recognize(file *os.File) error {
	want := f.tail
	if f.offset == 0 {
		want = []byte(magic)
	}
	got := make([]byte, len(want))
	n, err := file.ReadAt(got, f.offset-int64(len(f.tail)))
	switch {
	case err != nil && !errors.Is(err, io.EOF):
		return err
	case f.offset == 0 && !bytes.HasPrefix(want, got[:n]):
		return errors.New("this file is not a latentopt journal")
	case f.offset > 0 && !bytes.Equal(want, got[:n]):
		return errors.New("the file was cut or replaced while in use")
	}
	return nil
}

func (f *File) lineLimit() int {
	if f.offset == 0 {
		return maxFirstLine
	}
	return maxLine
}

func readLine(reader *bufio.Reader, limit int) ([]byte, error) {
	var line []byte
	for len(line) <= limit {
		piece, err := reader.ReadSlice('\n')
		if line = append(line, piece...); !errors.Is(err, bufio.ErrBufferFull) {
			return line, err
		}
	}
	return nil, tooLong(limit)
}

func tooLong(limit int) error {
	return fmt.Errorf("the record is above the limit of %d MiB", limit>>20)
}

func (f *File) advance(text []byte) {
	f.offset += int64(len(text))
	f.lines += bytes.Count(text, []byte{'\n'})
	f.tail = slices.Concat(f.tail, lastBytes(text))
	f.tail = lastBytes(f.tail)
}

func lastBytes(text []byte) []byte { return text[max(0, len(text)-tailSize):] }

func (f *File) append(file *os.File, value any) error {
	var text bytes.Buffer
	if f.offset > 0 && f.tail[len(f.tail)-1] != '\n' {
		text.WriteByte('\n')
	}
	encoder := json.NewEncoder(&text)
	encoder.SetEscapeHTML(false)
	if err := encoder.Encode(value); err != nil {
		return err
	}
	if text.Len() > f.lineLimit() {
		return fmt.Errorf("journal %s: %w", f.path, tooLong(f.lineLimit()))
	}
	if f.offset+int64(text.Len()) > maxFile {
		return fmt.Errorf("journal %s has reached the limit of %d GiB", f.path, maxFile>>30)
	}
	if err := f.write(file, text.Bytes()); err != nil {
		_ = file.Truncate(f.offset) // if this fails too, what is left is a torn line
		return err
	}
	f.advance(text.Bytes())
	return nil
}

func (f *File) write(file *os.File, text []byte) error {
	if err := file.Truncate(f.offset); err != nil {
		return err
	}
	if _, err := file.WriteAt(text, f.offset); err != nil {
		return err
	}
	if f.offset == 0 {
		syncFolder(filepath.Dir(f.path))
	}
	return file.Sync()
}

// syncFolder makes a new file's name last, on the systems that can sync a folder.
func syncFolder(path string) {
	if folder, err := os.Open(path); err == nil {
		_ = folder.Sync()
		_ = folder.Close()
	}
}
