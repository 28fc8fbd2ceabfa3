; Carts bring the crop from the trees to the barn, a few crates at a time. Tracks differ in length,
; so the plan with the fewest steps is not the cheapest. Action costs, some of them zero.
(define (domain orchard)
  (:requirements :typing :action-costs)
  (:types tree - spot  cart load)
  (:constants barn - spot  none - load)
  (:predicates
    (at ?c - cart ?s - spot)
    (track ?from ?to - spot)
    (ripe ?t - tree)
    (picked ?t - tree)
    (carries ?c - cart ?n - load)
    (one-more ?n ?m - load))
  (:functions (total-cost) (length ?from ?to - spot))

  (:action drive
    :parameters (?c - cart ?from ?to - spot)
    :precondition (and (at ?c ?from) (track ?from ?to))
    :effect (and (at ?c ?to) (not (at ?c ?from)) (increase (total-cost) (length ?from ?to))))

  (:action pick
    :parameters (?c - cart ?t - tree ?n ?m - load)
    :precondition (and (at ?c ?t) (ripe ?t) (carries ?c ?n) (one-more ?n ?m))
    :effect (and (picked ?t) (carries ?c ?m) (not (ripe ?t)) (not (carries ?c ?n))
                 (increase (total-cost) 5)))

  (:action unload
    :parameters (?c - cart ?n - load)
    :precondition (and (at ?c barn) (carries ?c ?n))
    :effect (and (not (carries ?c ?n)) (carries ?c none))))
