(define (problem round) (:domain couriers)
  (:objects blue - van red - bike
            box - parcel mill farm - place)
  (:init (at blue depot) (at red mill) (at box depot) (not (shaken box))
         (road depot mill) (road mill farm)  ; one way only
         (= (length depot mill) 2.25) (= (length mill farm) 4) (= (total-cost) 0))
  (:goal (and (at box farm) (exists (?c - bike) (at ?c mill))))
  (:metric minimize (total-cost)))
