(define (problem barges-8)
  (:domain canal)
  (:objects
    up1 up2 up3 up4 down1 down2 down3 down4 - barge
    lock1 lock2 lock3 lock4 lock5 - lock
    reach0 reach1 siding1 reach2 siding2 reach3 siding3 reach4 siding4 reach5 quay1 wharf1 quay2
    wharf2 quay3 wharf3 quay4 wharf4 - berth)
  (:init
    (channel reach1 siding1) (channel siding1 reach1) (channel reach2 siding2)
    (channel siding2 reach2) (channel reach3 siding3) (channel siding3 reach3)
    (channel reach4 siding4) (channel siding4 reach4) (channel quay1 reach0)
    (channel reach0 quay1) (channel wharf1 reach5) (channel reach5 wharf1) (channel quay2 reach0)
    (channel reach0 quay2) (channel wharf2 reach5) (channel reach5 wharf2) (channel quay3 reach0)
    (channel reach0 quay3) (channel wharf3 reach5) (channel reach5 wharf3) (channel quay4 reach0)
    (channel reach0 quay4) (channel wharf4 reach5) (channel reach5 wharf4)
    (gate lock1 reach0 low) (gate lock1 reach1 high) (gate lock2 reach1 low)
    (gate lock2 reach2 high) (gate lock3 reach2 low) (gate lock3 reach3 high)
    (gate lock4 reach3 low) (gate lock4 reach4 high) (gate lock5 reach4 low)
    (gate lock5 reach5 high)
    (water lock1 low) (water lock2 low) (water lock3 low) (water lock4 low) (water lock5 low)
    (vacant reach0) (vacant reach1) (vacant siding1) (vacant reach2) (vacant siding2)
    (vacant reach3) (vacant siding3) (vacant reach4) (vacant siding4) (vacant reach5)
    (vacant lock1) (vacant lock2) (vacant lock3) (vacant lock4) (vacant lock5)
    (at up1 quay1) (at down1 wharf1) (at up2 quay2) (at down2 wharf2) (at up3 quay3)
    (at down3 wharf3) (at up4 quay4) (at down4 wharf4))
  (:goal (and
    (at up1 wharf1) (at down1 quay1) (at up2 wharf2) (at down2 quay2) (at up3 wharf3)
    (at down3 quay3) (at up4 wharf4) (at down4 quay4))))
