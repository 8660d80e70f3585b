"""Dragon-Slaying Hooligans (屠龙小混混), designed by 怕鼠的猫."""
