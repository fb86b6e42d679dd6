package extract

// Version is stored with each copy. Raise it in a release that reads some pages better: the copies
// that an earlier one made are then read afresh at their next check, even if the page has not changed.
// TestRealPages fails until that has been decided.
const Version = 3
