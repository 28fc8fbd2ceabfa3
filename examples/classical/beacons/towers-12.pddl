(define (problem towers-12)
  (:domain beacons)
  (:objects
    a1 a2 a3 b1 b2 b3 c1 c2 c3 d1 d2 d3 - tower
    v1 v2 v3 - village)
  (:init
    (fire c2) (keeper-at c2) (mirror c1) (mirror a2) (mirror b1)
    (overlooks c3 v1) (overlooks b2 v2) (overlooks d1 v3)
    (in-sight a1 a2) (in-sight a1 b1) (in-sight a2 a1) (in-sight a2 a3) (in-sight a2 b2)
    (in-sight a3 a2) (in-sight a3 b3) (in-sight b1 a1) (in-sight b1 b2) (in-sight b1 c1)
    (in-sight b2 a2) (in-sight b2 b1) (in-sight b2 b3) (in-sight b2 c2) (in-sight b3 a3)
    (in-sight b3 b2) (in-sight b3 c3) (in-sight c1 b1) (in-sight c1 c2) (in-sight c1 d1)
    (in-sight c2 b2) (in-sight c2 c1) (in-sight c2 c3) (in-sight c2 d2) (in-sight c3 b3)
    (in-sight c3 c2) (in-sight c3 d3) (in-sight d1 c1) (in-sight d1 d2) (in-sight d2 c2)
    (in-sight d2 d1) (in-sight d2 d3) (in-sight d3 c3) (in-sight d3 d2))
  (:goal (and
    (warned v1) (warned v2) (warned v3))))
