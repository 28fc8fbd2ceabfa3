; A keeper relays the light of one fire from tower to tower with too few mirrors, to warn the
; villages below. Derived predicates, quantifiers and conditional effects.
(define (domain beacons)
  (:requirements :adl :derived-predicates)
  (:types tower village)
  (:predicates
    (in-sight ?a ?b - tower)
    (overlooks ?t - tower ?v - village)
    (fire ?t - tower)
    (keeper-at ?t - tower)
    (laden)
    (mirror ?t - tower)
    (warned ?v - village)
    (lit ?t - tower))

  (:derived (lit ?t - tower)
    (or (fire ?t)
        (and (mirror ?t) (exists (?s - tower) (and (in-sight ?s ?t) (lit ?s))))))

  (:action walk
    :parameters (?from ?to - tower)
    :precondition (and (keeper-at ?from) (in-sight ?from ?to))
    :effect (and (keeper-at ?to) (not (keeper-at ?from))))

  (:action take-down
    :parameters (?t - tower)
    :precondition (and (keeper-at ?t) (mirror ?t) (not (laden)))
    :effect (and (laden) (not (mirror ?t))))

  (:action put-up
    :parameters (?t - tower)
    :precondition (and (keeper-at ?t) (laden) (not (mirror ?t)) (not (fire ?t)))
    :effect (and (mirror ?t) (not (laden))))

  (:action flash
    :parameters (?source - tower)
    :precondition (and (keeper-at ?source) (fire ?source))
    :effect (forall (?t - tower ?v - village)
              (when (and (overlooks ?t ?v) (lit ?t)) (warned ?v)))))
