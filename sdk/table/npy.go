package table

import (
	"archive/zip"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// An .npy file is this, a version of two bytes, the length of a header, the
// header as a Python dictionary, and the bytes of the array.
const npyMagic = "\x93NUMPY"

var (
	npyType  = regexp.MustCompile(`['"]descr['"]\s*:\s*['"]([<>|=])(f[48]|[iu][1248]|b1)['"]`)
	npyOrder = regexp.MustCompile(`['"]fortran_order['"]\s*:\s*(True|False)`)
	npyShape = regexp.MustCompile(`['"]shape['"]\s*:\s*\(([\d\s,L]*)\)`)
	errCut   = errors.New("the file is cut short")
)

type npyHeader struct {
	shape     []int
	count     int
	kind      byte // f, i, u or b
	size      int
	bigEndian bool
	fortran   bool
}

func readNPYHeader(in io.Reader) (h npyHeader, err error) {
	var start [12]byte
	if _, err := io.ReadFull(in, start[:10]); err != nil || string(start[:6]) != npyMagic || start[6] < 1 || start[6] > 3 {
		return h, errors.New("not an .npy file of version 1, 2 or 3")
	}
	if start[6] > 1 {
		if _, err := io.ReadFull(in, start[10:]); err != nil {
			return h, errCut
		}
	}
	text := make([]byte, min(binary.LittleEndian.Uint32(start[8:]), 1<<16))
	if _, err := io.ReadFull(in, text); err != nil {
		return h, errCut
	}
	element, order, shape := npyType.FindSubmatch(text), npyOrder.FindSubmatch(text), npyShape.FindSubmatch(text)
	if order == nil || shape == nil || len(text) == 1<<16 {
		return h, errors.New("the header of the array is damaged")
	}
	if element == nil {
		return h, errors.New("the array holds no plain float32, float64 or integer numbers; save it with astype(float), with rows of one length")
	}
	h = npyHeader{nil, 1, element[2][0], int(element[2][1] - '0'), element[1][0] == '>', order[1][0] == 'T'}
	for word := range strings.FieldsFuncSeq(string(shape[1]), func(r rune) bool { return r < '0' || r > '9' }) {
		length, err := strconv.Atoi(word)
		if err != nil || length > MaxValues || h.count*length > MaxValues {
			return h, fmt.Errorf("the array has more than %d numbers", MaxValues)
		}
		h.shape, h.count = append(h.shape, length), h.count*length
	}
	if len(h.shape) == 0 || h.count == 0 {
		return h, fmt.Errorf("the array has the shape %v, and so no rows of numbers", h.shape)
	}
	return h, nil
}

func (h npyHeader) value(raw []byte) float64 {
	var word [8]byte
	if copy(word[:], raw); h.bigEndian {
		slices.Reverse(word[:h.size])
	}
	bits := binary.LittleEndian.Uint64(word[:])
	switch {
	case h.kind == 'f' && h.size == 8:
		return math.Float64frombits(bits)
	case h.kind == 'f':
		return float64(math.Float32frombits(uint32(bits)))
	case h.kind == 'i':
		return float64(int64(bits<<(64-8*h.size)) >> (64 - 8*h.size))
	default:
		return float64(bits)
	}
}

// readNPY reads an array from a stream of at most the given size, or of any if that is negative.
func readNPY(in io.Reader, size int64) (Table, error) {
	h, err := readNPYHeader(in)
	if err != nil {
		return Table{}, err
	}
	if size >= 0 && int64(h.count*h.size) > size {
		return Table{}, errCut
	}
	// The file's fastest axis comes first here, with its stride in the result.
	lengths, strides := slices.Clone(h.shape), make([]int, len(h.shape))
	for k, stride := len(lengths)-1, 1; k >= 0; k-- {
		strides[k], stride = stride, stride*lengths[k]
	}
	if !h.fortran {
		lengths, strides = []int{h.count}, []int{1}
	}
	values, index, at := make([]float64, h.count), make([]int, len(lengths)), 0
	block := make([]byte, 1<<16)
	for left := h.count * h.size; left > 0; left -= len(block) {
		block = block[:min(left, len(block))]
		if _, err := io.ReadFull(in, block); errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF) {
			return Table{}, errCut
		} else if err != nil {
			return Table{}, err
		}
		for raw := range slices.Chunk(block, h.size) {
			values[at] = h.value(raw)
			for k := range index {
				if index[k], at = index[k]+1, at+strides[k]; index[k] < lengths[k] {
					break
				}
				index[k], at = 0, at-strides[k]*lengths[k]
			}
		}
	}
	// Reading to the end also makes a zip file check its sum.
	if n, err := in.Read(block[:1]); n > 0 {
		return Table{}, errors.New("more data follows the array; save one array to a file")
	} else if err != nil && !errors.Is(err, io.EOF) {
		return Table{}, err
	}
	return Table{Values: values, Shape: h.shape}, nil
}

// readNPZ reads the named array. Without a name it reads the only one, or the only one that has rows and columns.
func readNPZ(whole *io.SectionReader, name string) (Table, error) {
	archive, err := zip.NewReader(whole, whole.Size())
	if err != nil {
		return Table{}, err
	}
	var names []string
	var found []*zip.File
	for _, file := range archive.File {
		if key, ok := strings.CutSuffix(file.Name, ".npy"); ok {
			if names = append(names, key); key == name || name == "" && (len(archive.File) == 1 || hasColumns(file)) {
				found = append(found, file)
			}
		}
	}
	if len(names) == 0 {
		return Table{}, errors.New("this archive holds no NumPy arrays; save a spreadsheet as CSV")
	}
	if len(found) != 1 {
		return Table{}, fmt.Errorf("set the option array to one of %.300s", strings.Join(names, ", "))
	}
	in, err := found[0].Open()
	if err != nil {
		return Table{}, err
	}
	defer in.Close()
	const mostCompression = 1100 // of deflate
	t, err := readNPY(in, int64(min(found[0].UncompressedSize64, mostCompression*uint64(whole.Size()))))
	if err != nil {
		return Table{}, fmt.Errorf("%s: %w", found[0].Name, err)
	}
	if name == "" && len(names) > 1 {
		t.Notes = []string{fmt.Sprintf("of the arrays %.300s, only %s was read", strings.Join(names, ", "), strings.TrimSuffix(found[0].Name, ".npy"))}
	}
	return t, nil
}

func hasColumns(file *zip.File) bool {
	in, err := file.Open()
	if err != nil {
		return false
	}
	defer in.Close()
	h, err := readNPYHeader(in)
	return err == nil && len(h.shape) > 1
}

// MarshalNPY returns the table's numbers as an .npy file of float64.
func (t Table) MarshalNPY() []byte {
	header := "{'descr': '<f8', 'fortran_order': False, 'shape': ("
	for _, length := range t.Shape {
		header += strconv.Itoa(length) + ", "
	}
	header += "), }"
	header += strings.Repeat(" ", 63-(10+len(header))%64) + "\n"
	out := append(make([]byte, 0, 10+len(header)+8*len(t.Values)), npyMagic+"\x01\x00"...)
	out = append(binary.LittleEndian.AppendUint16(out, uint16(len(header))), header...)
	for _, v := range t.Values {
		out = binary.LittleEndian.AppendUint64(out, math.Float64bits(v))
	}
	return out
}
