; Barges cross a flight of locks in both directions. A berth or a lock holds one barge, so they must
; wait for each other in the sidings. Plain STRIPS with types.
(define (domain canal)
  (:requirements :strips :typing)
  (:types berth lock - place  barge level)
  (:constants low high - level)
  (:predicates
    (at ?b - barge ?p - place)
    (vacant ?p - place)
    (channel ?from ?to - berth)
    (gate ?l - lock ?p - berth ?h - level) ; opens to the berth when the water stands at ?h
    (water ?l - lock ?h - level))

  (:action sail
    :parameters (?b - barge ?from ?to - berth)
    :precondition (and (at ?b ?from) (channel ?from ?to) (vacant ?to))
    :effect (and (at ?b ?to) (vacant ?from) (not (at ?b ?from)) (not (vacant ?to))))

  (:action enter
    :parameters (?b - barge ?p - berth ?l - lock ?h - level)
    :precondition (and (at ?b ?p) (gate ?l ?p ?h) (water ?l ?h) (vacant ?l))
    :effect (and (at ?b ?l) (vacant ?p) (not (at ?b ?p)) (not (vacant ?l))))

  (:action leave
    :parameters (?b - barge ?l - lock ?p - berth ?h - level)
    :precondition (and (at ?b ?l) (gate ?l ?p ?h) (water ?l ?h) (vacant ?p))
    :effect (and (at ?b ?p) (vacant ?l) (not (at ?b ?l)) (not (vacant ?p))))

  (:action fill
    :parameters (?l - lock)
    :precondition (water ?l low)
    :effect (and (water ?l high) (not (water ?l low))))

  (:action drain
    :parameters (?l - lock)
    :precondition (water ?l high)
    :effect (and (water ?l low) (not (water ?l high)))))
