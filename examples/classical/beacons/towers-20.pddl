(define (problem towers-20)
  (:domain beacons)
  (:objects
    a1 a2 a3 a4 b1 b2 b3 b4 c1 c2 c3 c4 d1 d2 d3 d4 e1 e2 e3 e4 - tower
    v1 v2 v3 v4 - village)
  (:init
    (fire c3) (keeper-at c3) (mirror b2) (mirror d1) (mirror e2) (mirror a2)
    (overlooks e4 v1) (overlooks e1 v2) (overlooks d4 v3) (overlooks a3 v4)
    (in-sight a1 a2) (in-sight a1 b1) (in-sight a2 a1) (in-sight a2 a3) (in-sight a2 b2)
    (in-sight a3 a2) (in-sight a3 a4) (in-sight a3 b3) (in-sight a4 a3) (in-sight a4 b4)
    (in-sight b1 a1) (in-sight b1 b2) (in-sight b1 c1) (in-sight b2 a2) (in-sight b2 b1)
    (in-sight b2 b3) (in-sight b2 c2) (in-sight b3 a3) (in-sight b3 b2) (in-sight b3 b4)
    (in-sight b3 c3) (in-sight b4 a4) (in-sight b4 b3) (in-sight b4 c4) (in-sight c1 b1)
    (in-sight c1 c2) (in-sight c1 d1) (in-sight c2 b2) (in-sight c2 c1) (in-sight c2 c3)
    (in-sight c2 d2) (in-sight c3 b3) (in-sight c3 c2) (in-sight c3 c4) (in-sight c3 d3)
    (in-sight c4 b4) (in-sight c4 c3) (in-sight c4 d4) (in-sight d1 c1) (in-sight d1 d2)
    (in-sight d1 e1) (in-sight d2 c2) (in-sight d2 d1) (in-sight d2 d3) (in-sight d2 e2)
    (in-sight d3 c3) (in-sight d3 d2) (in-sight d3 d4) (in-sight d3 e3) (in-sight d4 c4)
    (in-sight d4 d3) (in-sight d4 e4) (in-sight e1 d1) (in-sight e1 e2) (in-sight e2 d2)
    (in-sight e2 e1) (in-sight e2 e3) (in-sight e3 d3) (in-sight e3 e2) (in-sight e3 e4)
    (in-sight e4 d4) (in-sight e4 e3))
  (:goal (and
    (warned v1) (warned v2) (warned v3) (warned v4))))
