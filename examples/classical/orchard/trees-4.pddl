(define (problem trees-4)
  (:domain orchard)
  (:objects
    cart1 - cart
    one two - load
    t1 t2 t3 t4 - tree)
  (:init
    (= (total-cost) 0) (one-more none one) (one-more one two)
    (at cart1 barn) (carries cart1 none)
    (ripe t1) (ripe t2) (ripe t3) (ripe t4)
    (track barn t1) (= (length barn t1) 7) (track t1 barn) (= (length t1 barn) 7)
    (track barn t2) (= (length barn t2) 4) (track t2 barn) (= (length t2 barn) 4)
    (track barn t4) (= (length barn t4) 19) (track t4 barn) (= (length t4 barn) 19)
    (track t1 t2) (= (length t1 t2) 4) (track t2 t1) (= (length t2 t1) 4)
    (track t1 t3) (= (length t1 t3) 7) (track t3 t1) (= (length t3 t1) 7)
    (track t2 t3) (= (length t2 t3) 9) (track t3 t2) (= (length t3 t2) 9)
    (track t2 t4) (= (length t2 t4) 18) (track t4 t2) (= (length t4 t2) 18))
  (:goal (and
    (picked t1) (picked t2) (picked t3) (picked t4) (carries cart1 none)))
  (:metric minimize (total-cost)))
