package boltfile

// Rescuer is given what is left in a broken file. A value is valid only during the call.
type Rescuer struct {
	// Stray is given every record that looks like one, in use or deleted. Its table is not known.
	// These come first, so that a present value can replace an older one.
	Stray func(key string, value []byte)
	// Reached is given each record that the list of tables leads to, and reports whether it was of use.
	Reached func(table, key string, value []byte) bool
}

// Salvage reads a broken file, and returns how many reached records were of use. When the last write
// left none, it reads the file as it was before that write, and reports rolledBack.
func Salvage(path string, to Rescuer) (saved int, rolledBack bool, err error) {
	_, err = readPages(path, func(r *pageReader) {
		r.eachStrayRecord(to.Stray)
		r.visit = func(table, key string, value []byte) {
			if to.Reached(table, key, value) {
				saved++
			}
		}
		r.readAll()
		if saved == 0 {
			r.older, rolledBack = true, true
			r.readAll()
		}
	})
	return saved, rolledBack, err
}

// eachStrayRecord visits the records of everything in the file that looks like a leaf, in use or not.
func (r *pageReader) eachStrayRecord(visit func(key string, value []byte)) {
	if !r.chooseMeta() {
		return
	}
	var readLeaf func(page []byte)
	readLeaf = func(page []byte) {
		if len(page) < pageHeaderSize || native.Uint16(page[8:]) != leafPage {
			return
		}
		elements, _ := splitPage(page)
		for _, e := range elements {
			if e.isBucket && len(e.value) > bucketHeaderSize {
				readLeaf(e.value[bucketHeaderSize:])
			} else {
				visit(string(e.key), e.value)
			}
		}
	}
	for id := uint64(2); (id+1)*r.meta.pageSize <= uint64(len(r.file)); id++ {
		if page := r.file[id*r.meta.pageSize:]; native.Uint64(page) == id {
			readLeaf(page)
		}
	}
}
