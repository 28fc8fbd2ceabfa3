(define (problem barges-2)
  (:domain canal)
  (:objects
    up1 down1 - barge
    lock1 - lock
    reach0 reach1 quay1 wharf1 siding0 - berth)
  (:init
    (channel quay1 reach0) (channel reach0 quay1) (channel wharf1 reach1) (channel reach1 wharf1)
    (channel reach0 siding0) (channel siding0 reach0)
    (gate lock1 reach0 low) (gate lock1 reach1 high)
    (water lock1 low)
    (vacant reach0) (vacant reach1) (vacant siding0) (vacant lock1)
    (at up1 quay1) (at down1 wharf1))
  (:goal (and
    (at up1 wharf1) (at down1 quay1))))
