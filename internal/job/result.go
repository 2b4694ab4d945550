package job

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/latentopt/latentopt/internal/finite"
	"github.com/latentopt/latentopt/sdk/table"
)

const maxResult = 1 << 20

// log is a file that every attempt at a job appends to.
type log struct {
	*os.File
	start int64 // of this attempt
}

func openLog(path string) (log, error) {
	file, err := os.OpenFile(path, os.O_RDWR|os.O_CREATE|os.O_APPEND, 0o666)
	if err != nil {
		return log{}, err
	}
	start, err := file.Seek(0, io.SeekEnd)
	return log{file, start}, err
}

// lastLine returns the last line of this attempt that is not blank.
func (l log) lastLine() []byte {
	end, _ := l.Seek(0, io.SeekEnd)
	text, _ := io.ReadAll(io.NewSectionReader(l, max(l.start, end-maxResult), maxResult))
	text = bytes.TrimSpace(text)
	return text[bytes.LastIndexAny(text, "\r\n")+1:]
}

// read takes the outputs from the result file, or with none from the last line printed.
func (j Job) read(stdout log) Outcome {
	source := ResultFile
	outputs, err := ReadResult(filepath.Join(j.Folder, ResultFile))
	if errors.Is(err, fs.ErrNotExist) {
		line := stdout.lastLine()
		if len(line) == 0 {
			return Outcome{Failure: "the command printed nothing and wrote no " + ResultFile}
		}
		source = "the last line printed"
		outputs, err = Numbers(line)
	}
	if err == nil && len(outputs) != j.Outputs && (len(outputs) != 1 || finite.Is(outputs[0])) { // a lone NaN fails a run of any count
		return Outcome{Failure: fmt.Sprintf("%s: want %d numbers, got %d", source, j.Outputs, len(outputs)), Miscounted: true}
	}
	if err != nil {
		return Outcome{Failure: fmt.Sprintf("%s: %v", source, err)}
	}
	return Outcome{Outputs: outputs}
}

// ReadResult returns the Numbers in a file.
func ReadResult(path string) ([]float64, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	text, err := io.ReadAll(io.LimitReader(file, maxResult+1))
	if err != nil {
		return nil, err
	}
	if len(text) > maxResult {
		return nil, fmt.Errorf("it is above the limit of %d MiB", maxResult>>20)
	}
	return Numbers(bytes.TrimPrefix(text, []byte("\ufeff")))
}

// Numbers reads text that holds numbers alone, as C and Fortran print them, and comments from # on.
func Numbers(text []byte) (values []float64, err error) {
	for line := range bytes.Lines(text) {
		line, _, _ = bytes.Cut(line, []byte("#"))
		if values, line = table.Numbers(values, line); len(line) > 0 {
			return nil, fmt.Errorf("%.60q is no number", bytes.TrimSpace(line))
		}
	}
	return values, nil
}
