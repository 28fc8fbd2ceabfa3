(define (problem trees-8)
  (:domain orchard)
  (:objects
    cart1 - cart
    one two three - load
    t1 t2 t3 t4 t5 t6 t7 t8 - tree)
  (:init
    (= (total-cost) 0) (one-more none one) (one-more one two) (one-more two three)
    (at cart1 barn) (carries cart1 none)
    (ripe t1) (ripe t2) (ripe t3) (ripe t4) (ripe t5) (ripe t6) (ripe t7) (ripe t8)
    (track barn t1) (= (length barn t1) 29) (track t1 barn) (= (length t1 barn) 29)
    (track barn t2) (= (length barn t2) 24) (track t2 barn) (= (length t2 barn) 24)
    (track barn t3) (= (length barn t3) 16) (track t3 barn) (= (length t3 barn) 16)
    (track barn t4) (= (length barn t4) 18) (track t4 barn) (= (length t4 barn) 18)
    (track barn t5) (= (length barn t5) 14) (track t5 barn) (= (length t5 barn) 14)
    (track t1 t2) (= (length t1 t2) 8) (track t2 t1) (= (length t2 t1) 8)
    (track t1 t7) (= (length t1 t7) 4) (track t7 t1) (= (length t7 t1) 4)
    (track t2 t3) (= (length t2 t3) 13) (track t3 t2) (= (length t3 t2) 13)
    (track t2 t6) (= (length t2 t6) 13) (track t6 t2) (= (length t6 t2) 13)
    (track t2 t7) (= (length t2 t7) 4) (track t7 t2) (= (length t7 t2) 4)
    (track t2 t8) (= (length t2 t8) 13) (track t8 t2) (= (length t8 t2) 13)
    (track t3 t4) (= (length t3 t4) 31) (track t4 t3) (= (length t4 t3) 31)
    (track t3 t8) (= (length t3 t8) 1) (track t8 t3) (= (length t8 t3) 1)
    (track t4 t5) (= (length t4 t5) 14) (track t5 t4) (= (length t5 t4) 14)
    (track t5 t6) (= (length t5 t6) 6) (track t6 t5) (= (length t6 t5) 6))
  (:goal (and
    (picked t1) (picked t2) (picked t3) (picked t4) (picked t5) (picked t6) (picked t7)
    (picked t8) (carries cart1 none)))
  (:metric minimize (total-cost)))
