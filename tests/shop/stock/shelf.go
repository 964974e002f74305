package main

import (
	"errors"
	"sync"
)

// ErrSoldOut means that too little of a tea is left.
var ErrSoldOut = errors.New("sold out")

// Shelf counts the grams left of each tea.
type Shelf struct {
	lock  sync.Mutex
	grams map[string]int // 库存
}

// Take removes the leaves for one pot.
func (s *Shelf) Take(code string, grams int) error {
	s.lock.Lock()
	defer s.lock.Unlock()
	if s.grams[code] < grams {
		return ErrSoldOut
	}
	s.grams[code] -= grams
	return nil
}
