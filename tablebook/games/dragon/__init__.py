"""Dragon-Slaying Hooligans."""
