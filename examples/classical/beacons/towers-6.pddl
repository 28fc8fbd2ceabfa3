(define (problem towers-6)
  (:domain beacons)
  (:objects
    a1 a2 b1 b2 c1 c2 - tower
    v1 v2 - village)
  (:init
    (fire b2) (keeper-at b2) (mirror b1) (mirror c1)
    (overlooks c2 v1) (overlooks a1 v2)
    (in-sight a1 a2) (in-sight a1 b1) (in-sight a2 a1) (in-sight a2 b2) (in-sight b1 a1)
    (in-sight b1 b2) (in-sight b1 c1) (in-sight b2 a2) (in-sight b2 b1) (in-sight b2 c2)
    (in-sight c1 b1) (in-sight c1 c2) (in-sight c2 b2) (in-sight c2 c1))
  (:goal (and
    (warned v1) (warned v2))))
