(define (problem barges-4)
  (:domain canal)
  (:objects
    up1 up2 down1 down2 - barge
    lock1 lock2 - lock
    reach0 reach1 siding1 reach2 quay1 wharf1 quay2 wharf2 - berth)
  (:init
    (channel reach1 siding1) (channel siding1 reach1) (channel quay1 reach0)
    (channel reach0 quay1) (channel wharf1 reach2) (channel reach2 wharf1) (channel quay2 reach0)
    (channel reach0 quay2) (channel wharf2 reach2) (channel reach2 wharf2)
    (gate lock1 reach0 low) (gate lock1 reach1 high) (gate lock2 reach1 low)
    (gate lock2 reach2 high)
    (water lock1 low) (water lock2 low)
    (vacant reach0) (vacant reach1) (vacant siding1) (vacant reach2) (vacant lock1) (vacant lock2)
    (at up1 quay1) (at down1 wharf1) (at up2 quay2) (at down2 wharf2))
  (:goal (and
    (at up1 wharf1) (at down1 quay1) (at up2 wharf2) (at down2 quay2))))
