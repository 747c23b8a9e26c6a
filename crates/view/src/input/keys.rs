//! Keys and buttons, by the names that `settings.toml` stores. Each platform maps its own to these.

/// An enum with a list of its variants, whose stored names are their own unless others are given.
macro_rules! named {
    ($(#[$doc:meta])* $name:ident: $($variant:ident $(= $stored:literal)?)+) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub enum $name { $($variant),+ }

        impl $name {
            pub const ALL: &[$name] = &[$($name::$variant),+];

            pub fn name(self) -> &'static str {
                match self { $($name::$variant => [$($stored,)? stringify!($variant)][0]),+ }
            }

            /// In any letter case.
            pub fn named(name: &str) -> Option<$name> {
                $name::ALL.iter().copied().find(|it| it.name().eq_ignore_ascii_case(name))
            }
        }
    };
}

named! {
    /// A place on the keyboard, called after what a US keyboard has there.
    Key:
    A B C D E F G H I J K L M N O P Q R S T U V W X Y Z Num1 Num2 Num3 Num4 Num5 Num6 Num7 Num8 Num9
    Num0 Return Escape Backspace Tab Space Minus Equals LeftBracket RightBracket Backslash NonUsHash
    Semicolon Apostrophe Grave Comma Period Slash CapsLock F1 F2 F3 F4 F5 F6 F7 F8 F9 F10 F11 F12
    PrintScreen ScrollLock Pause Insert Home PageUp Delete End PageDown Right Left Down Up
    NumLockClear KpDivide KpMultiply KpMinus KpPlus KpEnter Kp1 Kp2 Kp3 Kp4 Kp5 Kp6 Kp7 Kp8 Kp9 Kp0
    KpPeriod NonUsBackslash Application Power KpEquals F13 F14 F15 F16 F17 F18 F19 F20 F21 F22 F23
    F24 Execute Help Menu Select Stop Again Undo Cut Copy Paste Find Mute VolumeUp VolumeDown
    KpComma KpEqualsAS400 International1 International2 International3 International4 International5
    International6 International7 International8 International9 Lang1 Lang2 Lang3 Lang4 Lang5 Lang6
    Lang7 Lang8 Lang9 AltErase SysReq Cancel Clear Prior Return2 Separator Out Oper ClearAgain CrSel
    ExSel Kp00 Kp000 ThousandsSeparator DecimalSeparator CurrencyUnit CurrencySubUnit KpLeftParen
    KpRightParen KpLeftBrace KpRightBrace KpTab KpBackspace KpA KpB KpC KpD KpE KpF KpXor KpPower
    KpPercent KpLess KpGreater KpAmpersand KpDblAmpersand KpVerticalBar KpDblVerticalBar KpColon
    KpHash KpSpace KpAt KpExclam KpMemStore KpMemRecall KpMemClear KpMemAdd KpMemSubtract
    KpMemMultiply KpMemDivide KpPlusMinus KpClear KpClearEntry KpBinary KpOctal KpDecimal
    KpHexadecimal LCtrl LShift LAlt LGui RCtrl RShift RAlt RGui Mode AudioNext AudioPrev AudioStop
    AudioPlay AudioMute MediaSelect Www Mail Calculator Computer AcSearch AcHome AcBack AcForward
    AcStop AcRefresh AcBookmarks BrightnessDown BrightnessUp DisplaySwitch KbdIllumToggle
    KbdIllumDown KbdIllumUp Eject Sleep App1 App2
}

named! {
    MouseButton: Left Middle Right X1 X2
}

named! {
    /// As on an Xbox pad.
    Button: A = "a" B = "b" X = "x" Y = "y" Back = "back" Guide = "guide" Start = "start"
    LeftStick = "leftstick" RightStick = "rightstick"
    LeftShoulder = "leftshoulder" RightShoulder = "rightshoulder"
    DPadUp = "dpup" DPadDown = "dpdown" DPadLeft = "dpleft" DPadRight = "dpright"
    Misc1 = "misc1" Touchpad = "touchpad"
    Paddle1 = "paddle1" Paddle2 = "paddle2" Paddle3 = "paddle3" Paddle4 = "paddle4"
}

named! {
    Axis: LeftX = "leftx" LeftY = "lefty" RightX = "rightx" RightY = "righty"
    TriggerLeft = "lefttrigger" TriggerRight = "righttrigger"
}
