; Couriers carry parcels along roads. It uses every construct of classical PDDL once.
(define (domain couriers)
  (:requirements :adl :derived-predicates :action-costs)
  (:types van bike - courier
          parcel place)
  (:constants depot - place)
  (:predicates (at ?x - (either courier parcel) ?p - place) (in ?x - parcel ?c - courier)
               (road ?from ?to - place) (reaches ?p - place) (shaken ?x - parcel))
  (:functions (length ?from ?to - place) - number (total-cost) - number)
  (:derived (reaches ?p - place)
    (or (= ?p depot) (exists (?q - place) (and (road ?q ?p) (reaches ?q)))))
  (:action load
    :parameters (?x - parcel ?c - courier ?p - place)
    :precondition (and (at ?x ?p) (at ?c ?p) (forall (?y - parcel) (not (in ?y ?c))))
    :effect (and (in ?x ?c) (not (at ?x ?p)) (increase (total-cost) 0.5)))
  (:action unload
    :parameters (?x - parcel ?c - courier ?p - place)
    :precondition (and (in ?x ?c) (imply (shaken ?x) (at ?c ?p)))
    :effect (and (at ?x ?p) (not (in ?x ?c))))
  (:action ride
    :parameters (?c - courier ?from ?to - place)
    :precondition (and (at ?c ?from) (road ?from ?to) (reaches ?to) (not (= ?from ?to)))
    :effect (and (at ?c ?to) (not (at ?c ?from))
                 (forall (?x - parcel) (when (in ?x ?c) (shaken ?x)))
                 (increase (total-cost) (length ?from ?to)))))
