// The stock service tells the kitchen whether a tea can still be brewed.
package main

import (
	"log"
	"net/http"
)

const gramsPerPot = 6

var shelf = &Shelf{grams: map[string]int{}}

func takePot(w http.ResponseWriter, r *http.Request) {
	if err := shelf.Take(r.PathValue("code"), gramsPerPot); err != nil {
		http.Error(w, err.Error(), http.StatusConflict)
	}
}

func main() {
	http.HandleFunc("POST /stock/{code}/take", takePot)
	log.Fatal(http.ListenAndServe("127.0.0.1:8001", nil))
}
