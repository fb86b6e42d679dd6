// Package boltfile checks the structure of a bbolt file, and reads what is left of a broken one.
// It only reads, and needs no process to have the file open.
package boltfile

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"hash/fnv"
	"os"
	"runtime/debug"
	"slices"

	"golang.org/x/sys/unix"
)

// The layout of a bbolt file. bbolt's own check trusts each page enough to crash on a
// bad one, and can read nothing past it, so the pages are read here with every bound checked.
const (
	pageHeaderSize   = 16 // id, kind, count of elements, count of further pages
	elementSize      = 16
	bucketHeaderSize = 16 // root page, sequence
	metaSize         = 64

	branchPage   = 0x01
	leafPage     = 0x02
	metaPage     = 0x04
	freelistPage = 0x10
	// bucketElement is the only flag of a leaf's element.
	bucketElement = 0x01
	// longCount stands in a freelist's header when the count is the first element.
	longCount = 0xffff
)

var native = binary.NativeEndian

type fileMeta struct{ pageSize, root, freelist, pages, transaction uint64 }

func readMeta(page []byte) (meta fileMeta, ok bool) {
	if len(page) < pageHeaderSize+metaSize || native.Uint16(page[8:]) != metaPage {
		return meta, false
	}
	m, sum := page[pageHeaderSize:], fnv.New64a()
	sum.Write(m[:metaSize-8])
	return fileMeta{
		pageSize: uint64(native.Uint32(m[8:])), root: native.Uint64(m[16:]), freelist: native.Uint64(m[32:]),
		pages: native.Uint64(m[40:]), transaction: native.Uint64(m[48:]),
	}, sum.Sum64() == native.Uint64(m[metaSize-8:])
}

type pageReader struct {
	file []byte
	meta fileMeta
	// older has the file read as it was before its last write.
	older bool
	// used marks the pages that something refers to. A second reference is a fault, so no walk can loop.
	used   []bool
	faults []string
	// tables names those that the file may have.
	tables []string
	// visit, unless nil, is given every record that can be reached.
	visit func(table, key string, value []byte)
}

// Check returns what is wrong with a file that may have these tables, each fault as a phrase that follows its name.
func Check(path string, tables []string) (faults []string, err error) {
	return readPages(path, func(r *pageReader) {
		r.tables = tables
		r.readAll()
	})
}

func readPages(path string, read func(*pageReader)) (faults []string, err error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	info, err := file.Stat()
	if err != nil {
		return nil, err
	}
	mapped, err := unix.Mmap(int(file.Fd()), 0, int(info.Size()), unix.PROT_READ, unix.MAP_SHARED)
	if err != nil {
		return nil, fmt.Errorf("read %s: %w", path, err)
	}
	defer func() { _ = unix.Munmap(mapped) }()
	r := &pageReader{file: mapped}
	// A sector that the disk cannot read is a fault of memory here.
	defer debug.SetPanicOnFault(debug.SetPanicOnFault(true))
	defer func() {
		if cause := recover(); cause != nil {
			faults = append(r.faults, fmt.Sprintf("has a page that cannot be read (%v)", cause))
		}
	}()
	read(r)
	return r.faults, nil
}

func (r *pageReader) fault(format string, args ...any) {
	r.faults = append(r.faults, fmt.Sprintf(format, args...))
}

func (r *pageReader) readAll() {
	if !r.chooseMeta() {
		return
	}
	if size := r.meta.pages * r.meta.pageSize; size > uint64(len(r.file)) {
		r.fault("is cut short, at %d of %d bytes", len(r.file), size)
	}
	r.used = make([]bool, r.meta.pages)
	r.used[0], r.used[1] = true, true
	count := 0
	r.readTree("the list of tables", r.meta.root, keyRange{}, func(name, value []byte, isBucket bool) {
		count++
		r.readTable(string(name), value, isBucket)
	})
	if count == 0 {
		r.fault("has no tables")
	}
	r.readFreelist()
	if lost := slices.Index(r.used, false); lost >= 0 && len(r.faults) == 0 {
		r.fault("has lost track of page %d", lost)
	}
}

// chooseMeta takes the newer of the two headers. bbolt would silently fall back on the older, and lose the last write.
func (r *pageReader) chooseMeta() bool {
	first, firstOK := readMeta(r.file)
	if !firstOK {
		first.pageSize = uint64(os.Getpagesize())
	}
	second, secondOK := readMeta(r.file[min(first.pageSize, uint64(len(r.file))):])
	switch {
	case !firstOK && !secondOK:
		r.fault("has no readable header")
		return false
	case !firstOK || !secondOK:
		r.fault("has a broken header, so its last write may be lost")
	}
	r.meta = first
	secondIsWanted := (second.transaction > first.transaction) != r.older
	if !firstOK || secondOK && secondIsWanted {
		r.meta = second
	}
	return true
}

// take returns a page with those that continue it, or nil if it cannot be the page with this id.
func (r *pageReader) take(id uint64) []byte {
	size := r.meta.pageSize
	present := min(r.meta.pages, uint64(len(r.file))/size)
	if id >= present || native.Uint64(r.file[id*size:]) != id {
		return nil
	}
	end := id + 1 + uint64(native.Uint32(r.file[id*size+12:]))
	if end > present || slices.Contains(r.used[id:end], true) {
		return nil
	}
	for i := id; i < end; i++ {
		r.used[i] = true
	}
	return r.file[id*size : end*size]
}

func (r *pageReader) readTable(name string, value []byte, isBucket bool) {
	if !slices.Contains(r.tables, name) {
		r.fault("has a table named %q, which is damage unless a newer Larder wrote it: then run a newer Larder", name)
	}
	each := func(key, value []byte, isBucket bool) {
		if isBucket {
			r.fault("has a broken record in %s", name)
		} else if r.visit != nil {
			r.visit(name, string(key), value)
		}
	}
	switch {
	case !isBucket || len(value) < bucketHeaderSize:
		r.fault("has lost the table %s", name)
	case native.Uint64(value) != 0:
		r.readTree(name, native.Uint64(value), keyRange{}, each)
	case !r.readPage(name, value[bucketHeaderSize:], keyRange{}, each):
		// A small table lies within its entry in the list of tables.
		r.fault("has a broken page in %s", name)
	}
}

// keyRange is what a page's parent says of it: its first key, and that of the next page. Either may be nil.
type keyRange struct{ first, next []byte }

type eachElement func(key, value []byte, isBucket bool)

func (r *pageReader) readTree(table string, id uint64, keys keyRange, each eachElement) {
	if !r.readPage(table, r.take(id), keys, each) {
		r.fault("has a broken page (%d) in %s", id, table)
	}
}

// readPage reads all that it can of a branch or leaf, and reports whether that was sound.
func (r *pageReader) readPage(table string, page []byte, keys keyRange, each eachElement) bool {
	elements, sound := splitPage(page)
	for i, e := range elements {
		next := keys.next
		if i+1 < len(elements) {
			next = elements[i+1].key
		}
		startsWrongly := i == 0 && keys.first != nil && !bytes.Equal(e.key, keys.first)
		outOfOrder := next != nil && bytes.Compare(e.key, next) >= 0
		if startsWrongly || outOfOrder {
			sound = false
		}
		if e.isBranch {
			r.readTree(table, e.child, keyRange{e.key, next}, each)
		} else {
			each(e.key, e.value, e.isBucket)
		}
	}
	return sound && (len(elements) > 0 || keys.first == nil)
}

type element struct {
	key, value         []byte
	child              uint64
	isBranch, isBucket bool
}

// splitPage leaves out the elements that point outside the page.
func splitPage(page []byte) (elements []element, sound bool) {
	if len(page) < pageHeaderSize {
		return nil, false
	}
	kind, count := native.Uint16(page[8:]), uint64(native.Uint16(page[10:]))
	// Keys and values follow the elements without gaps, which shows a count or a size that is wrong.
	expected := pageHeaderSize + count*elementSize
	isTreePage := kind == leafPage || kind == branchPage && count > 0
	if !isTreePage || expected > uint64(len(page)) {
		return nil, false
	}
	sound = true
	for at := uint64(pageHeaderSize); at < pageHeaderSize+count*elementSize; at += elementSize {
		word := func(i uint64) uint64 { return uint64(native.Uint32(page[at+4*i:])) }
		e := element{isBucket: word(0) == bucketElement}
		start, keySize, valueSize := at+word(1), word(2), word(3)
		if kind == branchPage {
			e = element{isBranch: true, child: native.Uint64(page[at+8:])}
			start, keySize, valueSize = at+word(0), word(1), 0
		}
		sound = sound && start == expected && (e.isBranch || word(0) <= bucketElement)
		expected = start + keySize + valueSize
		if keySize == 0 || expected > uint64(len(page)) {
			sound = false
			continue
		}
		e.key, e.value = page[start:start+keySize], page[start+keySize:expected]
		elements = append(elements, e)
	}
	return elements, sound
}

// readFreelist checks that no page in use is offered for new writes.
func (r *pageReader) readFreelist() {
	page := r.take(r.meta.freelist)
	sound := page != nil && native.Uint16(page[8:]) == freelistPage
	if sound {
		count, ids := uint64(native.Uint16(page[10:])), page[pageHeaderSize:]
		if count == longCount {
			count, ids = native.Uint64(ids), ids[8:]
		}
		sound = count <= uint64(len(ids))/8
		for i := uint64(0); sound && i < count; i++ {
			id := native.Uint64(ids[8*i:])
			sound = id < r.meta.pages && !r.used[id]
			if sound {
				r.used[id] = true
			}
		}
	}
	if !sound {
		r.fault("has a broken list of free pages")
	}
}
